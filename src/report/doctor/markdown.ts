import { markdownTable } from '../../model/wording/markdown.js';
import { type Format, placeOf, tally } from './format.js';

export const markdown: Format = (diagnosis, audience) => {
  const rows = diagnosis.findings.map((finding) => [
    finding.level,
    finding.check,
    finding.message,
    finding.fix,
    placeOf(finding, audience) ?? '',
  ]);
  const table = rows.length === 0 ? [] : ['', ...markdownTable(['Level', 'Check', 'Finding', 'Fix', 'Where'], rows)];
  return `${['## sessionctl doctor', '', tally(diagnosis), ...table].join('\n')}\n`;
};
