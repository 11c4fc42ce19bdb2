import { clean } from './safe-text.js';

/** Users' text on one line of Markdown, where it can be no markup, link or mention. */
export function markdownText(text: string): string {
  // `~`, `_` and `*` get a backslash, which reads best. The others get an entity, since `\(` would start a formula.
  return clean(text).replace(/[\\`*_{}[\]()<>#+!|~&@$:]/g, (character) =>
    '~_*'.includes(character) ? `\\${character}` : `&#${character.charCodeAt(0)};`,
  );
}

export function markdownTable(head: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  return [line(head), line(head.map(() => '---')), ...rows.map((row) => line(row.map(markdownText)))];
}

/** A fence longer than any run of backticks in the text. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}
