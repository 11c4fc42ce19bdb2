// What a deletion for good may take, and what it must not leave.
import { basename } from 'node:path';
import * as assert from 'uvu/assert';

/** For the oracle's `permanent`, which puts a session's id after the path of a trashed file, a paste or a history. */
export function isOfSession(id, { files, ledger }) {
  const transcriptsOf = (owner) =>
    [...files.values()].filter((text) => ledger.find(text)?.role === 'transcript' && ledger.find(text).ids.has(owner));
  return (words) => {
    const [path] = words.split(' ');
    const owners = [...(ledger.find(files.get(path))?.ids ?? [])];
    // A tool result that outlived its own session for a fork's sake goes with that fork.
    const isLeftForIt =
      owners.flatMap(transcriptsOf).length === 0 &&
      transcriptsOf(id).some((text) => text.includes(`/tool-results/${basename(path)}`));
    return words.includes(id) || owners.includes(id) || isLeftForIt;
  };
}

/** A file that another session shares or points to stays for that one. */
export function assertNothingLeftOf(id, { files, ledger }) {
  const texts = [...files.values()];
  const left = [...files].filter(([path, text]) => {
    if (basename(path) === 'history.jsonl') return text.includes(id);
    const ids = ledger.find(text)?.ids;
    const pointer = `${id}/tool-results/`;
    const isBorrowed = text.startsWith('result ') && texts.some((it) => ledger.find(it) && it.includes(pointer));
    return ids?.size === 1 && ids.has(id) && !isBorrowed;
  });
  assert.is(left.length, 0, `a deletion for good left ${left.map(([path]) => path).join(', ')}`);
}
