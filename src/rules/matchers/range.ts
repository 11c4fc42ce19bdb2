import type { Range } from '../../model/policy.js';

export function isInRange({ min = 0, max = Infinity }: Range, value: number): boolean {
  return value >= min && value <= max;
}

export function describeRange({ min, max }: Range, format: (value: number) => string): string {
  const limits = [
    min === undefined ? [] : `at least ${format(min)}`,
    max === undefined ? [] : `at most ${format(max)}`,
  ];
  return limits.flat().join(' and ');
}
