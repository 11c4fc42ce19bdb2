// Seeded randomness, so that every run of the benchmark reads a store of the same shape.
const HEX_PAIRS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export class Random {
  constructor(seed) {
    this.state = seed;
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
  uuid = () => `${this.hex(4)}-${this.hex(2)}-4a${this.hex(1)}-8b${this.hex(1)}-${this.hex(6)}`;

  hex(bytes) {
    let text = '';
    for (let left = bytes; left > 0; left--) text += HEX_PAIRS[this.int(0, 255)];
    return text;
  }

  /** A log-normal size. `spread` is the standard deviation of its logarithm. */
  size(mean, spread) {
    const normal = Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next());
    return Math.ceil(mean * Math.exp(spread * Math.min(normal, 3.5) - spread ** 2 / 2));
  }
}
