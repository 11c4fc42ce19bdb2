import type { Place, StraySecret } from '../../inventory/secrets/outside-sessions.js';
import { compareText, groupBy, unique } from '../../model/collections.js';
import { folderOf, shellQuote } from '../../model/paths.js';
import { type Session, shortId } from '../../model/session.js';
import { PIN_RULE } from '../../model/stored/pins.js';
import { count } from '../../model/units.js';
import { command, text } from '../../model/wording/text.js';
import { type Check, type Examination, idsOf, type Observation, someOf, toRun } from '../check.js';

const PLACES: Record<Place, string> = {
  history: 'the prompt history',
  paste: 'a paste',
  plan: 'a plan',
  temp: 'the temp folder',
  leftover: 'leftover files',
  trash: 'the trash',
};

const ROTATE = 'Rotate it, since deleting is not erasing.';

/** A credential that came from a known session. */
interface Sighting {
  id: string;
  where: string;
  kinds: readonly string[];
}

export const secrets: Check = {
  summary: 'A session, the prompt history, a paste, a plan or the trash holds something that looks like a credential',
  level: 'error',
  optIn: true,
  async run(examination) {
    const { inventory, places, progress } = examination;
    const { sessions, probes } = inventory;
    const { searchOutsideSessions } = await import('../../inventory/secrets/outside-sessions.js');
    const strays = await searchOutsideSessions(inventory, places.cacheDir, progress);
    const sightings = [
      ...sessions.map((it): Sighting => ({ id: it.id, where: storeOf(it), kinds: probes.secretsIn(it) ?? [] })),
      ...strays.flatMap(({ ids, place, kinds = [] }) => ids.map((id) => ({ id, where: PLACES[place], kinds }))),
    ].filter(({ kinds }) => kinds.length > 0);
    const unsearched = sessions.filter((session) => probes.secretsIn(session) === undefined);
    const unread = strays.filter(({ kinds }) => kinds === undefined);
    return [
      ...[...groupBy(sightings, ({ id }) => id)].map(([id, group]) => sessionFinding(id, group, examination)),
      ...strays.filter(({ ids, kinds }) => kinds && ids.length === 0).map(fileFinding),
      ...(unsearched.length > 0 ? [unsearchedSessions(unsearched)] : []),
      ...[...groupBy(unread, ({ path }) => folderOf(path))].map(([folder, files]) => unreadFiles(folder, files)),
    ];
  },
};

function storeOf({ standing, profile }: Session): string {
  if (standing === 'present') return `the profile ${profile}`;
  return standing === 'archived' ? 'the archive' : 'the vault';
}

function sessionFinding(id: string, sightings: readonly Sighting[], { policy, plan }: Examination): Observation {
  const where = unique(sightings.map((it) => it.where));
  const kinds = unique(sightings.flatMap((it) => it.kinds)).sort(compareText);
  const retaining = [PIN_RULE, ...policy.rules.flatMap(({ name, action }) => (action === 'retain' ? name : []))];
  const isRetained = plan.decisions.some(
    ({ session, verdict, selectedBy }) =>
      session.id === id && (verdict === 'retain' || selectedBy.some((name) => retaining.includes(name))),
  );
  const removal = where.every((it) => it === PLACES.trash)
    ? command('trash', 'empty', '--session', id)
    : command('clear', '-s', id, '--permanent', ...(isRetained ? ['--ignore-policy'] : []));
  return {
    message: `${shortId(id)} has a credential in ${new Intl.ListFormat('en-GB').format(where)}: ${kinds.join(', ')}. ${ROTATE}`,
    fix: text`Run: ${removal}`,
    sessions: [id],
  };
}

/** For what no session accounts for. A plan is found by its inode, since its name has words of the prompt. */
function fileFinding({ place, path, inode, line, kinds = [] }: StraySecret): Observation {
  const file = inode === undefined ? path : folderOf(path);
  const message = `A credential of no known session is in ${PLACES[place]}: ${kinds.join(', ')}. ${ROTATE}`;
  if (!line) {
    const removal =
      inode === undefined ? `rm ${shellQuote(file)}` : `find ${shellQuote(file)} -maxdepth 1 -inum ${inode} -delete`;
    return { message, fix: toRun(removal), file };
  }
  // By its time, since the line's number changes when another is removed.
  const fix =
    line.timestamp === undefined
      ? 'Delete that line in an editor.'
      : toRun(`perl -i -ne 'print unless /"timestamp": ?${line.timestamp}\\b/' ${shellQuote(file)}`);
  return { message: `${message} Quit Claude Code before you remove the line.`, fix, file, line: line.number };
}

function unsearchedSessions(sessions: readonly Session[]): Observation {
  return {
    level: 'warn',
    message: `Not every file of ${count(sessions.length, 'session')} ${someOf(sessions)} could be searched for credentials.`,
    fix: 'Check the owner and mode of their files. Until then, "containsSecret" is unknown for them.',
    sessions: idsOf(sessions),
  };
}

function unreadFiles(folder: string, files: readonly StraySecret[]): Observation {
  return {
    level: 'warn',
    message: `${count(files.length, 'file')} in ${folder} could not be searched for credentials.`,
    fix: 'Check the owner and mode of the files there.',
    file: folder,
  };
}
