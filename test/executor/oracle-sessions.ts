// A session stays whole: its files stay while it stays, go when it goes, and arrive where it arrives.
import { basename } from 'node:path';

/** The client's files in one profile, by what the ledger says of each. */
function contentsOf({ files, ledger }, root) {
  const all = [...files].flatMap(([path, text]) => {
    const entry = path.startsWith(`${root}/`) && ledger.find(text);
    return entry ? { ...entry, path, text, slot: path.slice(root.length) } : [];
  });
  const transcripts = all.filter(({ role, path }) => role === 'transcript' && path.endsWith('.jsonl'));
  return {
    transcripts,
    sideFiles: all.filter(({ role }) => role === 'side file'),
    count: (id) => transcripts.filter(({ ids }) => ids.has(id)).length,
    has: (file) => all.some(({ text, slot }) => text.startsWith(file.text) || slot === file.slot),
  };
}

/** A sentence for each session that `actions` tore apart in one of the profiles at `roots`. */
export function tornSessions(before, after, roots, actions) {
  const profiles = roots.map((root) => ({ root, was: contentsOf(before, root), is: contentsOf(after, root) }));
  // An undo puts back what was there, whole or not.
  if (actions.some(({ undoes }) => undoes)) return profiles.flatMap(filedTwice);
  return profiles.flatMap((profile) => [
    ...takenOrLeft(profile, after),
    ...filedTwice(profile),
    ...notHandedOff(profile, profiles, actions),
  ]);
}

/** A fork points to its parent's tool results by their full path, from whichever profile or archive it is in. */
function isPointedTo({ path }, { files, ledger, trash }) {
  const pointer = `/tool-results/${basename(path)}`;
  return [...files].some(
    ([other, text]) => ledger.find(text)?.role === 'transcript' && !other.startsWith(trash) && text.includes(pointer),
  );
}

function takenOrLeft({ was, is }, after) {
  return was.sideFiles.flatMap((file) => {
    const owners = [...file.ids];
    if (owners.some((id) => was.count(id) > 0 && is.count(id) > 0))
      return is.has(file) ? [] : `taken from a session that stays: ${file.path}`;
    const hasLostItsLast = owners.some(was.count) && !owners.some(is.count);
    return hasLostItsLast && is.has(file) && !isPointedTo(file, after)
      ? `left behind by its session: ${file.path}`
      : [];
  });
}

/** The client finds neither of two transcripts with one id. */
function filedTwice({ was, is }) {
  return is.transcripts
    .filter(({ ids }) => [...ids].some((id) => is.count(id) > Math.max(1, was.count(id))))
    .map(({ path }) => `filed twice: ${path}`);
}

function notHandedOff({ is }, profiles, actions) {
  const steps = actions.flatMap(({ action, steps }) => (action === 'handoff' ? steps : []));
  return is.transcripts.flatMap(({ path, ids: [id] }) => {
    const from = steps.find(({ to }) => to === path)?.from;
    const source = profiles.find(({ root }) => from?.startsWith(`${root}/`));
    const missing = source?.was.sideFiles.filter((file) => file.ids.has(id) && !is.has(file)) ?? [];
    return missing.map((file) => `not handed off with its session: ${file.path}`);
  });
}
