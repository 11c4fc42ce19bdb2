// A year of real sessions that the default policy has packed. The peers get the same sessions unpacked.
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { APPLY, DRY_RUN } from '../bench.js';
import { bytesUnder, transcriptsIn } from '../files.js';
import { HOUR } from '../lived-in.js';
import { run } from '../measure.js';
import { listSessions, ripgrep } from '../peers.js';
import { COMMON_WORD } from '../stores.js';
import { faster, within } from '../table.js';
import { DOCTOR } from './planning.js';
import { PACK_ALL } from './search.js';

const SECONDS = 6;

const jsonOf = (job) => JSON.parse(run(job, { capture: true }).stdout);
const oldestFirst = (bench) =>
  bench.once('lived-in sessions', () =>
    jsonOf(bench.livedIn().home.sessionctl(['sessions', '-a', '--sort', 'oldest', '--json'])),
  );

/** The longest word of any title, which few sessions have. */
function rareWord(bench) {
  const words = oldestFirst(bench).flatMap(({ title }) => title?.match(/\b[a-z]{4,20}\b/g) ?? []);
  return words.reduce((longest, word) => (word.length > longest.length ? word : longest));
}

/** Each job runs once beforehand, to fill its caches. */
function warm(bench, jobs) {
  jobs.forEach((job) => run({ ...job, timeout: HOUR }));
  return bench.time(jobs, SECONDS);
}

const againstSdk = (work, args) => (bench) => {
  const { home, store } = bench.livedIn();
  const [ours, peer] = warm(bench, [home.sessionctl(args), listSessions(bench.options.keep, home, [store.profile])]);
  const packed = (store.sessions.length - transcriptsIn(home.profile).length).toLocaleString('en');
  return { work: `${work}; ${store.label}, ${packed} packed`, ...ours, ...faster(ours, peer, '`listSessions()`') };
};

const againstDryRun = (work, argsFor) => (bench) => {
  const { home } = bench.livedIn();
  const [ours, peer] = warm(bench, [home.sessionctl(argsFor(bench)), home.sessionctl(DRY_RUN)]);
  return { work, ...ours, ...within(ours, peer, 'a dry run') };
};

const againstRipgrep = (work, command, wordFor) => (bench) => {
  const { home, store } = bench.livedIn();
  const args = [...command, wordFor(bench)];
  // A search that finds nothing would be quick for the wrong reason.
  if (jsonOf(home.sessionctl([...args, '--json'])).length === 0) throw new Error('the search found no session');
  const [ours, peer] = warm(bench, [home.sessionctl(args), ripgrep(home, store.profile, wordFor(bench))]);
  return { work, ...ours, ...within(ours, peer, '`rg -ci`') };
};

/** Each round is one night later, so it has a day's sessions to pack and a night's share of packs to check. */
function nightly(bench) {
  const { home } = bench.livedIn('nights');
  let night = 0;
  const dryRun = () => home.onNight(++night, DRY_RUN);
  const before = transcriptsIn(home.profile).length;
  const [peer, ours] = bench.time([dryRun, () => home.onNight(night, ['apply'])], SECONDS);
  const packed = Math.round((before - transcriptsIn(home.profile).length) / night);
  const work = `a nightly \`apply\` that packs ${packed} sessions and checks its share of the archive`;
  return { work, ...ours, ...within(ours, peer, 'a dry run') };
}

/** On the real transcripts themselves, since the year repeats each many times. They are packed as the policy says. */
function ranking(bench) {
  const store = bench.store();
  const home = bench.copiedHome(store).setPolicy(PACK_ALL);
  run(home.sessionctl(APPLY));
  const script = fileURLToPath(new URL('../ranking.js', import.meta.url));
  const figures = jsonOf(home.nodeJob([script, `${dirname(home.cli)}/index.js`, store.profile], { timeout: HOUR }));
  const kinds = {
    together: 'three words of one prompt',
    apart: 'three words of different messages',
    misremembered: 'two words of one prompt, and a wrong one',
    tools: '`--edited` and `--ran`',
  };
  return Object.entries(kinds).map(([kind, work]) => ({ work: `\`find\`: ${work}`, ratio: figures[kind] }));
}

function indexSize(bench) {
  const { home } = bench.livedIn();
  run(home.sessionctl(APPLY, { timeout: HOUR }));
  const vault = `${home.dir}/.local/share/sessionctl/vault/default`;
  const indexes = bytesUnder(`${vault}/.index`) + bytesUnder(`${home.dir}/.cache/sessionctl/speech`);
  const share = ((100 * indexes) / bytesUnder(`${vault}/projects`)).toFixed(1);
  return { work: 'the search indexes', ratio: `${Math.round(indexes / 1e6)} MB, ${share}% of the packs` };
}

const MEASURES = {
  'dry-run': againstSdk('`apply --dry-run`', DRY_RUN),
  night: nightly,
  idle: againstDryRun('an `apply` with nothing to do', () => ['apply']),
  doctor: againstDryRun('`doctor`', () => DOCTOR),
  'usage-dirs': againstDryRun('`usage-dirs`, after its first call', () => ['usage-dirs']),
  sessions: againstSdk('`sessions -a`', ['sessions', '-a']),
  show: againstDryRun('`show` of a packed session', (bench) => ['show', oldestFirst(bench)[0].id]),
  find: againstRipgrep('`find`, a rare word', ['find'], rareWord),
  'find-common': againstRipgrep('`find`, a common word', ['find'], () => COMMON_WORD),
  ran: againstRipgrep('`find --ran`', ['find', '--ran'], () => 'git rebase'),
  grep: againstRipgrep('`sessions -a --grep`, a rare word', ['sessions', '-a', '--grep'], rareWord),
  index: indexSize,
  ranking,
};

export const LIVED_IN_ROWS = Object.entries(MEASURES).map(([name, measure]) => ({
  name: `lived-in/${name}`,
  onlyByName: true,
  measure,
}));
