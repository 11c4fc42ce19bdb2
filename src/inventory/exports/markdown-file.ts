// An exported file: a heading with front matter, the conversation, and a last line with the checksum of both.
import { createHash } from 'node:crypto';
import { fstatSync } from 'node:fs';
import { conversationOf } from '../../agents/index.js';
import type { ExportedState, UneditedExport } from '../../model/exports.js';
import type { Comparison } from '../../model/files.js';
import { markdownMessages, MESSAGE_START } from '../../model/wording/conversation.js';
import { bytesAt, withRegularFile } from '../../system/open-files.js';
import { maskCredentials, maskMessages } from '../secrets/mask.js';

const CHUNK = 64 * 1024;
/** The keys that a run reads come first in the front matter. */
const HEAD = 2048;

const checksumLine = (checksum: string): string => `\n<!-- sessionctl checksum: ${checksum} -->\n`;
const CHECKSUM_LINE_BYTES = checksumLine('0'.repeat(64)).length;

/** In UTC, so that the same conversation gives the same bytes in every time zone. */
const inUtc = (time: number): string => `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;

/** Each message's speaker and time, as `markdownMessages` writes them. */
const MESSAGE_HEAD = /^(\n## .*\n\n).*\n\n/;
const LONGEST_MESSAGE_HEAD = 128;

function* messagesOf(transcripts: readonly string[]): Generator<Buffer> {
  for (const message of maskMessages(conversationOf(transcripts, false)))
    yield Buffer.concat([...markdownMessages([message], inUtc)].map((piece) => Buffer.from(piece)));
}

/** Hands the file to `write` piece by piece, and returns its size and SHA-256. */
export function renderExport(
  heading: string,
  transcripts: readonly string[],
  write?: (piece: Buffer) => void,
): { bytes: number; digest: string } {
  const hash = createHash('sha256');
  let bytes = 0;
  const add = (piece: Buffer): void => {
    hash.update(piece);
    bytes += piece.length;
    write?.(piece);
  };
  // Line by line, or a credential in a branch's name would make the id look like one too.
  add(Buffer.from(heading.replace(/.+/g, (line) => maskCredentials(line))));
  for (const message of messagesOf(transcripts)) add(message);
  add(Buffer.from(checksumLine(hash.copy().digest('hex'))));
  return { bytes, digest: hash.digest('hex') };
}

/** An editor may have changed the quotes or the line ends, or added keys. */
export function readExportedState(path: string): Partial<ExportedState> {
  const head = withRegularFile(path, (fd) => bytesAt(fd, 0, HEAD)).toString();
  const valueOf = (key: keyof ExportedState): string | undefined =>
    new RegExp(`^${key}: ["']?(.*?)["']?$`, 'm').exec(head)?.[1];
  return {
    profile: valueOf('profile'),
    updated: valueOf('updated'),
    turns: Number(valueOf('turns')),
    transcriptBytes: Number(valueOf('transcriptBytes')),
  };
}

/** Undefined when the checksum does not fit, which means that someone has edited the file. */
export function compareWithExport(path: string, transcripts: readonly string[]): UneditedExport | undefined {
  return withRegularFile(path, (fd) => {
    const end = Math.max(0, fstatSync(fd).size - CHECKSUM_LINE_BYTES);
    const hash = createHash('sha256');
    for (let at = 0; at < end; at += CHUNK) hash.update(bytesAt(fd, at, Math.min(CHUNK, end - at)));
    const lastLine = bytesAt(fd, end, CHECKSUM_LINE_BYTES);
    if (lastLine.toString() !== checksumLine(hash.copy().digest('hex'))) return undefined;
    const start = bytesAt(fd, 0, CHUNK).indexOf(MESSAGE_START);
    const relation = relationTo(fd, start < 0 ? end : start, end, transcripts);
    return { digest: hash.update(lastLine).digest('hex'), relation };
  });
}

/**
 * How the transcripts' conversation stands to the messages from `start` to `end`. It may have new ones between them, and
 * other times: a message that was still in the queue gets its place and its time once it is delivered.
 */
function relationTo(fd: number, start: number, end: number, transcripts: readonly string[]): Comparison['relation'] {
  let at = start;
  let hasMore = false;
  for (const message of messagesOf(transcripts)) {
    if (at === end) return 'ahead';
    const [ours, theirs] = [headOf(message), headOf(bytesAt(fd, at, LONGEST_MESSAGE_HEAD))];
    const text = message.subarray(ours.length);
    if (ours.speaker === theirs.speaker && bytesAt(fd, at + theirs.length, text.length).equals(text))
      at += theirs.length + text.length;
    else hasMore = true;
  }
  if (at === end) return hasMore ? 'ahead' : 'same';
  return hasMore ? 'diverged' : 'behind';
}

function headOf(message: Buffer): { speaker: string | undefined; length: number } {
  const [head = '', speaker] = MESSAGE_HEAD.exec(message.toString('latin1', 0, LONGEST_MESSAGE_HEAD)) ?? [];
  return { speaker, length: head.length };
}
