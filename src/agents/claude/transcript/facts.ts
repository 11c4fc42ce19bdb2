// What each record of a transcript adds to its reading.
import { isRecord } from '../../../model/collections.js';
import type { JsonRecord } from '../../json-lines.js';
import { asTitle, type Reading } from '../../reading.js';
import type { Prompt } from './prompts.js';
import { blocksIn, isModelReply, originOf, textIn } from './records.js';

const MOST_PULL_REQUESTS = 100;

/** A session is of the first of these that any of its prompts came from. */
const ORIGIN_ORDER = ['desktop', 'ide', 'cli', 'unknown', 'headless'] as const;

/** The client adds a hidden prompt and a reply of its own to a session that is only opened. Neither makes it newer. */
export function timeOf(record: JsonRecord): number {
  const isWork = record.type === 'user' ? record.isMeta !== true : isModelReply(record);
  return isWork ? Date.parse(textIn(record, 'timestamp') ?? '') : NaN;
}

/** Takes in what a record says by itself. Its time, and whether it is a prompt, depend on the others. */
export function takeRecord(reading: Reading, record: JsonRecord): void {
  if (reading.cwd === undefined && textIn(record, 'cwd') !== undefined) {
    reading.cwd = textIn(record, 'cwd');
    reading.startedIn = originOf(record);
    const time = Date.parse(textIn(record, 'timestamp') ?? '');
    if (Number.isFinite(time)) reading.startedAt = time;
    if (textIn(record, 'entrypoint')?.startsWith('remote')) reading.startedRemotely = true;
  }
  if (record.type === 'assistant') takeReply(reading, record);
  else if (record.type === 'custom-title') reading.name = asTitle(textIn(record, 'customTitle'));
  else if (record.type === 'ai-title') reading.generatedTitle = asTitle(textIn(record, 'aiTitle'));
  else if (record.type === 'pr-link') takePullRequest(reading, textIn(record, 'prUrl'));
  else if (record.type === 'relocated') takeRelocation(reading, textIn(record, 'relocatedCwd'));
  else if (record.type === 'worktree-state') takeWorktree(reading, record.worktreeSession);
  takeSlug(reading, record);
}

/** Whether another reply would add nothing but its time. */
export function hasAllFromReplies({ replied, firstPrompt, firstReply }: Reading): boolean {
  return replied === true && Boolean(firstPrompt ?? firstReply);
}

function takeReply(reading: Reading, record: JsonRecord): void {
  reading.replied = true;
  if (!hasAllFromReplies(reading) && isModelReply(record))
    reading.firstReply = asTitle(blocksIn(record).map(gistOf).join(' ')) ?? '';
}

/** A text, or a tool's name and its first argument. */
function gistOf(block: JsonRecord): string {
  const argument = isRecord(block.input) ? Object.values(block.input)[0] : undefined;
  return textIn(block, 'text') ?? `${textIn(block, 'name') ?? ''} ${typeof argument === 'string' ? argument : ''}`;
}

/** A queued message is known to be a prompt only after later ones, so the first is told by its position. */
export function promptTaker(reading: Reading): (prompt: Prompt) => void {
  let titledAt = reading.firstPrompt === undefined ? Infinity : -1;
  return ({ text, record, position }) => {
    reading.turns++;
    takeOrigin(reading, record);
    const title = position < titledAt ? asTitle(text) : undefined;
    if (title === undefined) return;
    [reading.firstPrompt, titledAt] = [title, position];
    reading.firstReply &&= undefined;
  };
}

function takeOrigin(reading: Reading, record: JsonRecord): void {
  // The queue's records name no entry point.
  if (record.type === 'queue-operation') return;
  const origins = [reading.promptedIn, originOf(record) ?? 'unknown'];
  reading.promptedIn = ORIGIN_ORDER.find((origin) => origins.includes(origin));
}

function takePullRequest(reading: Reading, url: string | undefined): void {
  const known = reading.pullRequests ?? [];
  if (url !== undefined && !known.includes(url)) reading.pullRequests = [...known, url].slice(-MOST_PULL_REQUESTS);
}

/** The client repeats its last `relocated` record, as it does a title. */
function takeRelocation(reading: Reading, folder: string | undefined): void {
  const known = reading.relocations ?? [];
  if (folder !== undefined && folder !== known.at(-1)) reading.relocations = known.concat(folder);
}

function takeWorktree(reading: Reading, state: unknown): void {
  if (!isRecord(state)) return;
  const [path, repository] = [textIn(state, 'worktreePath'), textIn(state, 'originalCwd')];
  if (path === undefined || repository === undefined) return;
  const known = reading.worktrees ?? [];
  if (!known.some((each) => each.path === path && each.repository === repository))
    reading.worktrees = known.concat({ path, repository });
}

export function takeSlug(reading: Reading, record: JsonRecord): void {
  const slug = 'parentUuid' in record ? textIn(record, 'slug') : undefined;
  const known = reading.slugs ?? [];
  // Sorted, so that a continued reading equals a whole one.
  if (slug !== undefined && !slug.includes('/') && !known.includes(slug)) reading.slugs = known.concat(slug).sort();
}
