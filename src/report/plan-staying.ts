// Why each session stays that a plan neither moves, packs nor removes.
import { groupBy, sumBy } from '../model/collections.js';
import { type Action, ACTION_TRAITS, type Decision, type Hold, type Plan, type SessionRef } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import { storedBytesOf } from '../model/session.js';
import { PIN_RULE } from '../model/stored/pins.js';
import { formatBytes, formatNumber } from '../model/units.js';
import { aligned, clean, showPath, showText, type Style } from './style.js';

const HOLDS: Record<Hold, string> = {
  running: 'open in a running client',
  active: 'changed a moment ago',
  'pinned-job': "pinned in Claude Code's list of jobs",
  'pinned-thread': 'pinned in Codex',
  needed: 'needed by a fork',
  unreadable: 'not fully readable',
  restored: 'restored',
  'next-prune': 'due to be pruned',
  contested: 'claimed by rival moves',
  desktop: "in the desktop app's list",
  waiting: 'waiting for a copy or a disk',
};

const ORDER = ['retained', 'held', 'no rule'];

export const sizeOf = (decisions: readonly Decision[]): string =>
  formatBytes(sumBy(decisions, ({ session }) => storedBytesOf(session)));

const placeOf = ({ profile, id }: Pick<SessionRef, 'profile' | 'id'>): string => `${profile}/${id}`;

function whyItStays({ verdict, rule, hold, reason, session }: Decision): string {
  if (verdict === 'retain') return `retained by ${rule === PIN_RULE ? 'a pin' : (rule ?? '')}`;
  if (verdict === 'keep') return `no rule removes it${session.standing === 'archived' ? ' from the archive' : ''}`;
  // Without a hold its action was skipped, or left out by --rule or a saved plan.
  return `held: ${hold === undefined ? 'left for a later run' : hold === 'restored' || hold === 'next-prune' ? reason : HOLDS[hold]}`;
}

/** The desktop app's hold never ends and outranks a retain rule, which would otherwise seem to have missed those sessions. */
function alsoRetained(group: readonly Decision[], { rules }: Policy): string {
  const retaining = rules.flatMap(({ name, action }) => (action === 'retain' ? name : []));
  const held = group.filter(({ hold }) => hold === 'desktop');
  const byRule = groupBy(held, ({ selectedBy }) => retaining.find((name) => selectedBy.includes(name)));
  const counts = retaining.flatMap((name) => {
    const amount = byRule.get(name)?.length;
    return amount === undefined ? [] : `${formatNumber(amount)} by ${name}`;
  });
  return counts.length === 0 ? '' : ` (retained too: ${counts.join(', ')})`;
}

/** With the sessions of `actions` and those that the limit stops, these are all of the plan's. */
export function stayingLines(
  { decisions, blocked }: Plan,
  actions: readonly Action[],
  { policy, verbose }: { policy: Policy; verbose?: boolean },
  style: Style,
): string[] {
  const listed = new Set(
    [...actions, ...blocked].flatMap(({ type, session }) =>
      session && ACTION_TRAITS[type].listed === 'disposes' ? placeOf(session) : [],
    ),
  );
  const rank = (why: string): number => ORDER.findIndex((start) => why.startsWith(start));
  const groups = [
    ...groupBy(
      decisions.filter(({ session }) => !listed.has(placeOf(session))),
      whyItStays,
    ),
  ];
  groups.sort(([a, ofA], [b, ofB]) => rank(a) - rank(b) || ofB.length - ofA.length);
  const heads = aligned(
    groups.map(([why, group]) => [formatNumber(group.length), sizeOf(group), clean(why + alsoRetained(group, policy))]),
    [0, 1],
  );
  return groups.flatMap(([, group], at) => {
    const rows = (verbose ? group : []).map(({ session, reason }) => [
      session.id,
      clean(session.profile),
      showPath(session.project, style),
      showText(reason, style),
    ]);
    return [heads[at] ?? '', ...aligned(rows).map((row) => `  ${style.colors.dim(row)}`)];
  });
}
