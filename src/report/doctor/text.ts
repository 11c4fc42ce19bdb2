import { groupBy } from '../../model/collections.js';
import type { WordedFinding } from '../../model/finding.js';
import { paragraph, sections, showPath } from '../style.js';
import { type Audience, type Format, tally } from './format.js';

const MOST_PER_CHECK = 10;

export const text: Format = (diagnosis, audience) => {
  const parts = [...groupBy(diagnosis.findings, ({ level, check }) => `${level} ${check}`).values()].map((group) =>
    groupLines(group, audience),
  );
  return `${sections(...parts, [tally(diagnosis)]).join('\n')}\n`;
};

function groupLines(group: readonly [WordedFinding, ...WordedFinding[]], audience: Audience): string[] {
  const { red, yellow, cyan, bold, dim } = audience.colors;
  const [{ level, check }] = group;
  const shown = group.slice(0, MOST_PER_CHECK);
  const lines = shown.flatMap(({ message, fix, file, line, words }, at) => [
    ...paragraph(words.message, '  ', audience),
    ...(file === undefined || (line === undefined && (message + fix).includes(file))
      ? []
      : [dim(`  ${showPath(file, audience)}${line === undefined ? '' : `:${line}`}`)]),
    ...(fix === shown[at + 1]?.fix ? [] : paragraph(words.fix, '  ', audience).map(dim)),
  ]);
  const more = group.length > shown.length ? [`  … and ${group.length - shown.length} more; --json lists all.`] : [];
  return [`${{ error: red, warn: yellow, info: cyan }[level](level)} ${bold(check)}`, ...lines, ...more];
}
