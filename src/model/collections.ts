export function groupBy<T, K>(values: Iterable<T>, keyOf: (value: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

export function sumBy<T>(values: Iterable<T>, amountOf: (value: T) => number): number {
  let total = 0;
  for (const value of values) total += amountOf(value);
  return total;
}

export function maxBy<T>(values: Iterable<T>, amountOf: (value: T) => number): number {
  let most = -Infinity;
  for (const value of values) most = Math.max(most, amountOf(value));
  return most;
}

export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

/** Of values with one key, the first. */
export function uniqueBy<T>(values: Iterable<T>, keyOf: (value: T) => unknown): T[] {
  return [...groupBy(values, keyOf).values()].map(([first]) => first);
}

export function listOf<T>(value: T | T[] | undefined): T[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

/** By code unit, so that no locale can change a plan. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

type Memory<K, V> = Pick<Map<K, V>, 'has' | 'get'> & { set(key: K, value: V): unknown };

export function memoize<K, V>(compute: (key: K) => V, known: Memory<K, V> = new Map<K, V>()): (key: K) => V {
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}

/** As `memoize`, for a function that outlives its keys. */
export function weakMemoize<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  return memoize(compute, new WeakMap<K, V>());
}

export function once<V>(compute: () => V): () => V {
  const memo = memoize<null, V>(compute);
  return () => memo(null);
}

const NONE: readonly never[] = [];

/** For a list that each of many sessions keeps. V8 reserves 16 spare slots in an array that was built piece by piece. */
export function compact<T>(values: readonly T[] = NONE): readonly T[] {
  return values.length === 0 ? NONE : values.slice();
}

export function chunked<T>(values: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(values.length / size) }, (_, at) => values.slice(at * size, (at + 1) * size));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
