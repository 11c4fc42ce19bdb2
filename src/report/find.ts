// Each hit has its title, where and when it was, and the words in their surroundings.
import type { Found, Hit } from '../model/found.js';
import type { FoundRow } from '../model/outputs/find.js';
import type { Excerpt } from '../model/search.js';
import { formatDay } from '../model/units.js';
import { quoted, text } from '../model/wording/text.js';
import { sessionEntry } from './session-tables.js';
import { clean, paragraph, sections, showPath, type Style } from './style.js';
import { cut, cutStart, widthOf } from './table.js';
import { wrap } from './wrap.js';

const WIDEST = 110;
const MOST_LINES = 3;

export const foundRow = (hit: Hit): FoundRow => ({
  ...sessionEntry(hit),
  passage: hit.excerpt.text,
  lacks: hit.lacks,
});

export function hitLines(hits: readonly Hit[], style: Style): string[] {
  const indent = ' '.repeat(String(hits.length).length + 2);
  const width = Math.max(30, Math.min(style.width, WIDEST) - indent.length);
  const { bold, dim, cyan } = style.colors;
  const linesOf = (hit: Hit, at: number): string[] => {
    const { session, excerpt, shortId, lacks } = hit;
    const title = cut(session.title ?? '(no prompt)', width - shortId.length - 2);
    const gap = ' '.repeat(Math.max(2, width - widthOf(title) - shortId.length));
    return [
      `${dim(String(at + 1).padStart(indent.length - 2))}  ${bold(title)}${gap}${cyan(shortId)}`,
      indent + dim(factsOf(hit, width, style)),
      ...(excerpt.text === title ? [] : excerptLines(excerpt, width, style)).map((line) => indent + line),
      ...(lacks.length > 0 ? [indent + dim(cut(`without ${lacks.join(', ')}`, width))] : []),
    ];
  };
  return sections(...hits.map(linesOf));
}

function factsOf(hit: Hit, width: number, style: Style): string {
  const { session } = hit;
  const rest = ` · ${formatDay(session.lastActive)} · ${clean(placeOf(hit))}`;
  return cut(cutStart(showPath(session.project, style), Math.max(20, width - widthOf(rest))) + rest, width);
}

function placeOf({ place, session: { profile }, copy }: Hit): string {
  const of = profile === 'default' ? '' : ` of ${profile}`;
  const where = {
    profile: `in the profile ${profile}`,
    backup: `in the backup ${profile}`,
    vault: `in the archive${of}`,
    trash: `in the trash${of}`,
    conflict: `in a sync conflict copy${of}`,
  }[place];
  return copy !== undefined && copy > 1 ? `${where}, --copy ${copy}` : where;
}

function excerptLines({ text: line, marks }: Excerpt, width: number, { colors }: Style): string[] {
  const ends = [0, ...marks.flat(), line.length];
  const pieces = ends.slice(1).map((end, at) => clean(line.slice(ends[at], end)));
  const painted = pieces.map((piece, at) => (at % 2 === 1 ? colors.bold(colors.yellow(piece)) : piece)).join('');
  return line === '' ? [] : wrap(painted, width).slice(0, MOST_LINES);
}

export function beforeHitLines({ hits }: Found, style: Style): string[] {
  if (hits.length === 0) return [];
  if (hits.every(({ lacks }) => lacks.length > 0))
    return [style.colors.dim('No session has every word. These come nearest.'), ''];
  return [];
}

export function afterHitLines({ hits, hasMore }: Found, words: readonly string[], style: Style): string[] {
  const [first] = hits;
  if (!first) return [];
  const id = [first.shortId, ...(first.copy !== undefined && first.copy > 1 ? ['--copy', String(first.copy)] : [])];
  const show = quoted('show', ...id, ...(words.length > 0 ? ['--find', words.join(' ')] : []));
  const next = text`${show} prints the first, and ${quoted('resume', ...id)} continues it.${hasMore ? ' -n lists more.' : ''}`;
  return ['', ...paragraph(next, '', style).map(style.colors.dim)];
}

export function noHitLines(asked: Record<string, unknown>, hasWords: boolean, style: Style): string[] {
  const flags = ['edited', 'ran', 'since', 'until', 'dir', 'profile'].filter((flag) => asked[flag] !== undefined);
  const narrowing = flags.filter((flag) => hasWords || (flag !== 'edited' && flag !== 'ran'));
  const ways = [
    ...(narrowing.length > 0
      ? [`Without ${narrowing.map((flag) => `--${flag}`).join(' and ')}, more sessions count.`]
      : []),
    ...(hasWords
      ? [
          'A word also finds longer ones, so try the start of it.',
          text`${quoted('sessions', '-A', '-a', '--tools', '--grep', 'WORD')} also reads what tools printed.`,
        ]
      : []),
  ];
  return ['No session found.', ...ways.flatMap((way) => paragraph(way, '  ', style))];
}
