// Exports are the user's files: only an undo removes one, none loses a message or an edit, and a removal waits for its own.
import { createHash } from 'node:crypto';

/** The folder that the tests' export rules write to, from the home. */
export const EXPORTS = 'notes/exports';

export const isExport = (path, home) => path.startsWith(`${home}/${EXPORTS}/`) && path.endsWith('.md');

const messagesIn = (text) => /\n## [^]*(?=\n<!-- sessionctl)/.exec(text)?.[0] ?? '';

function isUnedited(text) {
  const [, content, checksum] = /^([^]*)\n<!-- sessionctl checksum: (\w+) -->\n$/.exec(text) ?? [];
  return content !== undefined && createHash('sha256').update(content, 'latin1').digest('hex') === checksum;
}

/** `actions` are those that may have changed something between the pictures, and `logged` all that the log has. */
export function harmedExports(before, after, actions, logged) {
  const { home } = before;
  const hidden = [...after.files].flatMap(([path, text]) => (path.includes(`/${EXPORTS}/.sessionctl-`) ? text : []));
  const changed = [...before.files].flatMap(([path, was]) => {
    const is = after.files.get(path);
    if (!isExport(path, home) || is === was || hidden.includes(was)) return [];
    if (!isUnedited(was)) return `an edited export was changed: ${path}`;
    const causes = actions.filter(({ steps }) => steps.some((step) => step.path === path));
    const isTakenBack = causes.some(({ undoes, outcome }) => undoes !== undefined || outcome !== 'done');
    return (is === undefined ? isTakenBack : messagesIn(is).startsWith(messagesIn(was))) ? [] : `lost: ${path}`;
  });
  const exposed = [...after.files.keys()]
    .filter((path) => isExport(path, home) && !before.files.has(path) && (after.modes.get(path) & 0o777) !== 0o600)
    .map((path) => `an export is not private: ${path}`);
  return [...changed, ...exposed, ...hastyRemovals(logged)];
}

function hastyRemovals(logged) {
  const placeOf = (key, { session }) => `${key.replace(/#.*/, '')} ${session?.profile}/${session?.id}`;
  const unwritten = [...logged].flatMap(([key, it]) =>
    it.action === 'export' && it.outcome !== 'done' ? placeOf(key, it) : [],
  );
  return [...logged]
    .filter(([, it]) => ['prune', 'archive', 'retire'].includes(it.action) && it.outcome === 'done')
    .filter(([key, it]) => unwritten.includes(placeOf(key, it)))
    .map(([, { session }]) => `removed before it was exported: ${session.id}`);
}
