// The sessions whose verdict an edit of the policy changes.
import { groupBy, sumBy } from '../model/collections.js';
import type { DiffOutput, DiffSide } from '../model/outputs/diff.js';
import type { Decision, VerdictChange } from '../model/plan.js';
import { bytesOf, shortId, storedBytesOf } from '../model/session.js';
import { count, formatBytes } from '../model/units.js';
import { markdownTable } from '../model/wording/markdown.js';
import { aligned, clean, sections, showPath, showWhen, type Style } from './style.js';

interface Diff {
  changes: readonly VerdictChange[];
  sessions: number;
}

const TITLES: Record<VerdictChange['kind'], string> = {
  'lost-protection': 'No longer retained',
  removed: 'Newly removed',
  changed: 'Taken elsewhere',
  spared: 'No longer removed',
  protected: 'Newly retained',
};

const verdictOf = ({ verdict, rule }: Decision): string => (rule === null ? verdict : `${verdict} (${rule})`);

function render(
  { changes, sessions }: Diff,
  style: Style,
  section: (title: string, rows: string[][]) => string[],
): string[] {
  const parts = [...groupBy(changes, ({ kind }) => kind)].map(([kind, group]) => {
    const size = formatBytes(sumBy(group, ({ after }) => storedBytesOf(after.session)));
    const rows = group.map(({ before, after, after: { session } }) => [
      shortId(session.id),
      session.profile,
      showWhen(session.lastActive, style),
      showPath(session.project, style),
      verdictOf(before),
      verdictOf(after),
    ]);
    return section(`${TITLES[kind]}: ${count(group.length, 'session')}, ${size}`, rows);
  });
  return sections(
    [`The edit changes the verdict of ${changes.length || 'none'} of ${count(sessions, 'session')}.`],
    ...parts,
  );
}

export function diffText(diff: Diff, style: Style): string[] {
  return render(diff, style, (title, rows) => [
    style.colors.bold(title),
    ...aligned(rows.map((row) => ['', ...row.toSpliced(-1, 0, '→').map(clean)])),
  ]);
}

export function diffMarkdown(diff: Diff, style: Style): string[] {
  return render(diff, style, (title, rows) => [
    `### ${title}`,
    '',
    ...markdownTable(['Session', 'Profile', 'Last active', 'Project', 'Before', 'After'], rows),
  ]);
}

export function diffOutput({ changes, sessions }: Diff): DiffOutput {
  const side = ({ verdict, rule, reason }: Decision): DiffSide => ({ verdict, rule, reason });
  return {
    changes: changes.map(({ kind, before, after }) => {
      const { id, profile, project = null } = after.session;
      return { id, profile, project, bytes: bytesOf(after.session), kind, before: side(before), after: side(after) };
    }),
    sessions,
  };
}
