// A Bloom filter of the groups of three and four letters in a text. A group whose bit is clear is not in the text.

/** What a text must contain to match a pattern: all of the groups, and of each choice one alternative. */
export interface Requirement {
  groups: number[];
  choices: Requirement[][];
}

const BITS_PER_GROUP = 3;
const SMALLEST_FILTER = 32;
const LARGEST_FILTER = 64 * 1024;

/** By UTF-16 code unit, filled as the units turn up. */
const folded = new Uint16Array(0x10000);

/**
 * One value for all the units that a case-insensitive pattern takes as equal, such as `s`, `S` and `ſ`.
 * Half a surrogate pair has no case of its own, so all are one value.
 */
function fold(unit: number): number {
  if (unit >= 0xd800 && unit <= 0xdfff) return 0xd800;
  return String.fromCharCode(unit).toLowerCase().toUpperCase().charCodeAt(0);
}

function mix(hash: number, letter: number): number {
  const product = Math.imul(hash + letter, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Calls `take` with the hash of each group. */
export function eachGroup(text: string, take: (group: number) => void): void {
  // The hashes of the last one, two and three letters.
  let [one, two, three] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const letter = (folded[unit] ||= fold(unit));
    if (at >= 3) take(mix(three, letter) >>> 2);
    three = mix(two, letter);
    if (at >= 2) take(three >>> 2);
    two = mix(one, letter);
    one = mix(0, letter);
  }
}

/** Every filter is built here at the largest size, and then folded to the size that its groups need. */
const workspace = new Uint8Array(LARGEST_FILTER);

/** The filter of the texts that `addAll` adds. */
export function buildFilter(addAll: (add: (text: string) => void) => void): Uint8Array {
  workspace.fill(0);
  let groups = 0;
  const set = (group: number): void => {
    if (has(workspace, group)) return;
    const at = byteOf(workspace, group);
    workspace[at] = (workspace[at] ?? 0) | bitOf(group);
    groups++;
  };
  addAll((text) => eachGroup(text, set));

  let size = LARGEST_FILTER;
  const words = new Uint32Array(workspace.buffer);
  for (; size > SMALLEST_FILTER && (size / 2) * 8 >= groups * BITS_PER_GROUP; size /= 2) {
    const half = size / 2 / words.BYTES_PER_ELEMENT;
    for (let at = 0; at < half; at++) words[at] = (words[at] ?? 0) | (words[half + at] ?? 0);
  }
  return workspace.slice(0, size);
}

const byteOf = (filter: Uint8Array, group: number): number => (group >>> 3) & (filter.length - 1);
const bitOf = (group: number): number => 1 << (group & 7);
const has = (filter: Uint8Array, group: number): boolean => ((filter[byteOf(filter, group)] ?? 0) & bitOf(group)) !== 0;

export function mayMeet(filter: Uint8Array, { groups, choices }: Requirement): boolean {
  return (
    groups.every((group) => has(filter, group)) &&
    choices.every((alternatives) => alternatives.some((alternative) => mayMeet(filter, alternative)))
  );
}
