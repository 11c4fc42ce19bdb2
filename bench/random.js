// Seeded randomness and filler text, so that every run of the benchmark reads the same bytes.
const WORDS = `the a to of and in for with fix add remove refactor test build deploy error function return const import
export class module server client request response database migration schema index cache config token parser stream
buffer handler router component state render async await please why does this fail when running check update rename
file folder branch commit merge size optimize lazy zero query JSON`.split(/\s+/);

export class Random {
  constructor(seed) {
    this.state = seed;
    this.prose = this.#pool(
      () => this.words(this.int(5, 18)) + this.pick(['. ', '. ', '.\n\n', ' — ', '? ', ' café. ']),
    );
    this.code = this.#pool((line) =>
      this.chance(0.001)
        ? '{"type":"user","message":{"role":"user","content":"quoted decoy"}}\n'
        : `${String(line % 900).padStart(6)}→  const ${this.words(1)} = ${this.words(1)}("${this.words(this.int(1, 5))}", 0x${this.hex(4)});\n`,
    );
  }

  next() {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  chance = (share) => this.next() < share;
  int = (least, most) => least + Math.floor(this.next() * (most - least + 1));
  pick = (list) => list[this.int(0, list.length - 1)];
  hex = (digits) => Array.from({ length: digits }, () => this.int(0, 15).toString(16)).join('');
  uuid = () => `${this.hex(8)}-${this.hex(4)}-4${this.hex(3)}-8${this.hex(3)}-${this.hex(12)}`;
  words = (amount) => Array.from({ length: amount }, () => this.pick(WORDS)).join(' ');

  logNormal(median, sigma) {
    return median * Math.exp(sigma * Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next()));
  }

  /** A function that cuts a piece of any length out of one long text. */
  #pool(makeLine) {
    let text = '';
    for (let line = 1; text.length < 2 ** 21; line++) text += makeLine(line);
    return (size) => {
      const length = Math.min(Math.ceil(size), 2 ** 20);
      const start = this.int(0, text.length - length);
      return text.slice(start, start + length);
    };
  }
}
