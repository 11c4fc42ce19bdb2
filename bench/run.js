// npm run bench [-- ordinary scaling crowded giant]. It needs 11 GB in the temporary folder.
import { readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { withDir } from 'tmp-promise';
import { RARE_WORD } from './conversation.js';
import { peakOf, runOnce, sessionctl, timeSideBySide } from './measure.js';
import { installPeers } from './peers.js';
import { makeCrowdedStore, makeGiantStore, makeOrdinaryStore, write } from './stores.js';

const ROUNDS = 9;
const EXAMPLE = readFileSync(new URL('../policies.example.yaml', import.meta.url));
const PRUNE_ALL = 'rules: [{ name: old, action: prune, match: { olderThan: 30d } }]\n';

const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const ms = (amount) => `${Math.round(amount)} ms`;
const megabytes = (job) => `${Math.round(peakOf(job))} MB`;
const times = (ratio) => `${ratio.toFixed(ratio < 3 ? 2 : 1)}×`;
const setPolicy = (home, text) => write(`${home}/.config/sessionctl/policies.yaml`, text);
const forget = (home) => () => rmSync(`${home}/.cache`, { recursive: true, force: true });

function putInOrder(home) {
  setPolicy(home, EXAMPLE);
  runOnce({ home, command: sessionctl('apply', '--allow-over-limit') });
  runOnce({ home, command: sessionctl('apply', '--dry-run', '--exit-code') });
}

function ordinary(folder) {
  const home = `${folder}/home`;
  const project = makeOrdinaryStore(home, 2000, 2 ** 30);
  const peers = installPeers(`${folder}/peers`);
  putInOrder(home);
  write(`${home}/profiles-only.yaml`, 'version: 1\n');
  const profiles = ['.claude', '.claude-profiles/work', '.claude-profiles/backup'].map((path) => `${home}/${path}`);
  const job = (command, rest) => ({ home, command, ...rest });
  const search = (word) => job(sessionctl('sessions', '-A', '-a', '--grep', word));
  const ripgrep = (word) => job([peers.ripgrep, '-c', '-i', word, ...profiles]);
  const jobs = {
    node: job([process.execPath, '-e', '0']),
    du: job(['du', '-s', ...profiles]),
    sdk: job([...peers.listSessions, ...profiles]),
    cold: job(sessionctl('apply', '--dry-run'), { before: forget(home) }),
    warm: job(sessionctl('apply', '--dry-run')),
    project: job(sessionctl('sessions'), { cwd: project }),
    ruleless: job(sessionctl('sessions', '--policy', `${home}/profiles-only.yaml`), { cwd: project }),
    idle: job(sessionctl('apply', '--if-due')),
    rare: search(RARE_WORD.toLowerCase()),
    rgRare: ripgrep(RARE_WORD.toLowerCase()),
    common: search('migration'),
    rgCommon: ripgrep('migration'),
  };
  const took = timeSideBySide(jobs, ROUNDS);
  const faster = (name) => `${times(took.sdk / took[name])} as fast as \`listSessions()\` (${ms(took.sdk)})`;
  const within = (name, peer, label) => `${times(took[name] / took[peer])} \`${label}\` (${ms(took[peer])})`;
  for (const [name, work, ratio] of [
    ['warm', '`apply --dry-run`, store in order', `${faster('warm')}; ${within('warm', 'du', 'du -s')}`],
    ['cold', 'the same without a cache', faster('cold')],
    ['ruleless', '`sessions` in one project, no rules', within('ruleless', 'node', 'node -e 0')],
    ['project', 'the same with the example policy', within('project', 'node', 'node -e 0')],
    ['idle', '`apply --if-due`, nothing due', within('idle', 'node', 'node -e 0')],
    ['rare', '`sessions -A -a --grep`, a rare word', within('rare', 'rgRare', 'rg -c -i')],
    ['common', 'the same for a common word', within('common', 'rgCommon', 'rg -c -i')],
  ]) {
    row(work, ms(took[name]), ratio, megabytes(jobs[name]));
  }
}

function scaling(folder) {
  const dryRuns = [2000, 20_000].map((sessions) => {
    const home = `${folder}/dry-${sessions}`;
    makeOrdinaryStore(home, sessions, sessions * 50_000);
    putInOrder(home);
    return { home, command: sessionctl('apply', '--dry-run') };
  });
  const realRuns = [1000, 10_000].map((sessions) => {
    const home = `${folder}/real-${sessions}`;
    const before = () => {
      for (const used of ['.claude', '.local', '.cache']) rmSync(`${home}/${used}`, { recursive: true, force: true });
      makeCrowdedStore(home, sessions);
    };
    setPolicy(home, PRUNE_ALL);
    return { home, command: sessionctl('apply', '--allow-over-limit'), before };
  });
  for (const [work, [small, large], rounds] of [
    ['`apply --dry-run`, 20,000 sessions', dryRuns, 5],
    ['`apply`, 10,000 prunes', realRuns, 3],
  ]) {
    const took = timeSideBySide({ small, large }, rounds);
    row(
      work,
      ms(took.large),
      `${times(took.large / took.small)} a tenth as many (${ms(took.small)})`,
      megabytes(large),
    );
  }
}

function crowded(home) {
  makeCrowdedStore(home, 100_000);
  setPolicy(home, EXAMPLE);
  const job = { home, command: sessionctl('apply', '--dry-run', '--allow-over-limit') };
  row('`apply --dry-run`, 100,000 sessions in one project, no cache', '', '', megabytes(job));
  row('the same with a cache', '', '', megabytes(job));
  setPolicy(home, PRUNE_ALL);
  row('the same with a rule that prunes them all', '', '', megabytes(job));
}

function giant(home) {
  const id = makeGiantStore(home, 5e9);
  setPolicy(home, EXAMPLE);
  for (const args of [
    ['apply', '--dry-run'],
    ['sessions', '-a', '--grep', RARE_WORD],
    ['show', id],
    ['handoff', 'work', id],
  ]) {
    const work = `\`${args.join(' ').replace(id, 'ID')}\`, one 5 GB transcript, no cache`;
    row(work, '', '', megabytes({ home, command: sessionctl(...args), before: forget(home) }));
  }
}

const PARTS = { ordinary, scaling, crowded, giant };

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, ${process.platform}, Node ${process.version}\n`);
row('work', 'time', 'ratio', 'peak memory');
row('---', '---', '---', '---');
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  await withDir(async ({ path }) => PARTS[name](path), { unsafeCleanup: true });
}
