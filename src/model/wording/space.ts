// The words that the report uses in the terminal and in the browser alike.
import { sumBy } from '../collections.js';
import type { FileKind, Growth, ReportOutput } from '../outputs/report.js';
import type { Verdict } from '../plan.js';
import { count, formatBytes, formatNumber } from '../units.js';

export const KIND_LABELS: Record<FileKind, string> = {
  transcripts: 'transcripts',
  subagents: 'subagent transcripts',
  'tool-results': 'tool results',
  'file-history': 'file history',
  'side-files': 'other session files',
  traces: 'leftovers of past sessions',
  caches: 'caches',
  temp: 'temp folders',
  logs: 'logs',
  databases: "Codex's databases",
  worktrees: "subagents' worktrees",
  memory: 'project memory',
  other: 'plugins, settings and the rest',
  vault: 'archive',
  trash: 'trash',
};

/** In the order of precedence. */
export const VERDICT_WORDS: Record<Verdict, { label: string; meaning: string }> = {
  held: { label: 'held', meaning: 'for now' },
  retain: { label: 'retained', meaning: 'by a rule or a pin' },
  handoff: { label: 'move', meaning: 'to another profile' },
  archive: { label: 'archive', meaning: 'by the next run' },
  prune: { label: 'prune', meaning: 'by the next run' },
  keep: { label: 'stays', meaning: 'as no rule removes it' },
};

export const VERDICTS = Object.keys(VERDICT_WORDS) as Verdict[];

export const FORECAST_LABELS = { withPolicy: 'With the policy', builtinAlone: "Claude Code's cleanup alone" };

export function describeGrowth({ days, sessions, bytes }: Growth): string {
  if (sessions === 0) return `Assumes no growth, since no session was started in the last ${days} days.`;
  return `Assumes that every ${days} days bring ${count(sessions, 'new session')} and ${formatBytes(bytes)}, as the last ${days} did.`;
}

/** Safety copies are counted apart, so that the profiles' sessions and the vault's add up to all. */
export function describeVault({ sessions, profiles, vault }: ReportOutput): string {
  if (!vault.online) return 'offline';
  const own = sessions - sumBy(profiles, (profile) => profile.sessions);
  const copies = vault.sessions - own;
  return `${count(own, 'session')}${copies > 0 ? `, and copies of ${formatNumber(copies)} retained` : ''}`;
}

export function formatShare(part: number, whole: number): string {
  const percent = part === 0 ? 0 : (100 * part) / whole;
  return percent > 0 && percent < 1 ? '<1%' : `${Math.round(percent)}%`;
}
