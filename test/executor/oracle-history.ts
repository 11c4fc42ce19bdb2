// A prompt history may only lose whole lines: logged ones, of sessions that were to go for good and have no transcript.

const linesOf = (text = '') => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function recordIn(line) {
  try {
    return JSON.parse(Buffer.from(line, 'latin1').toString());
  } catch {
    return undefined;
  }
}

/** `steps` are the logged edits of that file. `permanent` is the oracle's, and gets the path and a line's id. */
export function historyViolations(path, before, after, steps, permanent, unseen) {
  // A copy that cannot be seen saves no line, just as one on an offline disk does not.
  const isSeen = (other) => unseen === undefined || !other.startsWith(`${unseen}/`);
  // A stub that a client starts under the same id afterwards is not the session that the lines were of.
  const hasTranscript = (id) =>
    [...before.files].some(
      ([other, text]) => other.endsWith(`/${id}.jsonl`) && isSeen(other) && after.files.get(other)?.startsWith(text),
    );
  const left = linesOf(after.files.get(path));
  const found = linesOf(before.files.get(path)).flatMap((line, at) => {
    if (left[0] === line) return left.shift() && [];
    const { sessionId: id, project } = recordIn(line) ?? {};
    if (!steps.some(({ ids, projects }) => (id === undefined ? projects.includes(project) : ids.includes(id))))
      return `not in the log: line ${at + 1} of ${path}`;
    return permanent(`${path} ${id}`) && !hasTranscript(id) ? [] : `lost: line ${at + 1} of ${path}`;
  });
  return left.length > 0 ? [...found, `half-written: ${path}`] : found;
}
