// A Bloom filter of the groups of three and four letters in folded texts. A group whose bit is clear is in none of them.

const BITS_PER_GROUP = 3;
const SMALLEST_FILTER = 32;
const LARGEST_FILTER = 64 * 1024;

function mix(hash: number, letter: number): number {
  const product = Math.imul(hash + letter, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Calls `take` with the hash of each group. */
function eachGroup(text: string, take: (group: number) => void): void {
  // The hashes of the last one, two and three letters.
  let [one, two, three] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const letter = text.charCodeAt(at);
    if (at >= 3) take(mix(three, letter) >>> 2);
    three = mix(two, letter);
    if (at >= 2) take(three >>> 2);
    two = mix(one, letter);
    one = mix(0, letter);
  }
}

/** A filter is built at the largest size, and then halved to the size that its groups need. */
export class FilterBuilder {
  private readonly bits = new Uint8Array(LARGEST_FILTER);
  private groups = 0;

  add(folded: string): void {
    eachGroup(folded, this.set);
  }

  finish(): Uint8Array {
    let size = LARGEST_FILTER;
    const words = new Uint32Array(this.bits.buffer);
    for (; size > SMALLEST_FILTER && (size / 2) * 8 >= this.groups * BITS_PER_GROUP; size /= 2) {
      const half = size / 2 / words.BYTES_PER_ELEMENT;
      for (let at = 0; at < half; at++) words[at] = (words[at] ?? 0) | (words[half + at] ?? 0);
    }
    return this.bits.slice(0, size);
  }

  private readonly set = (group: number): void => {
    if (has(this.bits, group)) return;
    const at = byteOf(this.bits, group);
    this.bits[at] = (this.bits[at] ?? 0) | bitOf(group);
    this.groups++;
  };
}

const byteOf = (filter: Uint8Array, group: number): number => (group >>> 3) & (filter.length - 1);
const bitOf = (group: number): number => 1 << (group & 7);
const has = (filter: Uint8Array, group: number): boolean => ((filter[byteOf(filter, group)] ?? 0) & bitOf(group)) !== 0;

export function mayContain(filter: Uint8Array, folded: string): boolean {
  let hasAll = true;
  eachGroup(folded, (group) => (hasAll &&= has(filter, group)));
  return hasAll;
}
