import type { TestOutput } from '../model/outputs/test.js';
import { clean, type Style } from './style.js';

export function testLines({ tests, passed, failed }: TestOutput, { colors }: Style): string[] {
  if (tests.length === 0) return ['The policy is valid, and has no tests.'];
  const lines = tests.flatMap(({ name, file, line, failures }) => [
    `${failures.length === 0 ? colors.green('ok  ') : colors.red('FAIL')} ${clean(name)}`,
    ...failures.map((failure) => clean(`     ${file}:${line}: ${failure}`)),
  ]);
  return [...lines, `${passed} passed, ${failed} failed`];
}
