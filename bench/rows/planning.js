// Dry runs against the Agent SDK, and the commands that are held to a dry run's time.
import { existsSync } from 'node:fs';
import { DRY_RUN } from '../bench.js';
import { transcriptsIn, write } from '../files.js';
import { run } from '../measure.js';
import { listSessions } from '../peers.js';
import { light, realShaped } from '../stores.js';
import { faster, within } from '../table.js';

const ORDINARY = realShaped(2000);

/** Without the flag, `doctor` exits 1 for what it finds. */
export const DOCTOR = ['doctor', '--fail-on', 'never'];

/** Every session stays a plain file, and most get a safety copy: the most that a scan can have to walk. */
const KEEP_PLAIN = `
profiles: { backup: ~/.claude-profiles/backup }
rules:
  - { name: named, action: retain, match: { named: true, newerThan: 1y } }
  - { name: recent, action: retain, last: 20, per: project }
  - { name: back-up, action: handoff, to: backup, mode: copy, match: { olderThan: 1d, turns: { min: 10 } } }
  - { name: budget, action: prune, maxSize: 5GB, per: profile }
  - { name: leftovers, action: sweep, what: [traces, caches], olderThan: 30d }
`;

const dryRun = (label, policy) => (bench) => {
  const store = bench.store(ORDINARY);
  const home = bench.settledHome(store, policy);
  // The SDK cannot see the archive, so it lists the sessions as they were before the policy was applied.
  const backups = [`${home.dir}/.claude-profiles/backup`].filter((it) => existsSync(`${it}/projects`));
  const sdk = listSessions(bench.options.keep, home, [store.profile, ...backups]);
  const [ours, peer] = bench.time([home.sessionctl(DRY_RUN), sdk]);
  const [left, backedUp = 0] = [home.profile, ...backups].map((it) => transcriptsIn(it).length.toLocaleString('en'));
  const work = `dry run with a cache; ${store.label}, of which ${label} left ${left} in the profile and backed up ${backedUp}`;
  return { work, ...ours, ...faster(ours, peer, '`listSessions()`') };
};

function coldDryRun(bench) {
  const store = bench.store(ORDINARY);
  const home = bench.linkedHome(store);
  const cold = () => {
    home.forgetCache();
    return home.sessionctl(DRY_RUN);
  };
  const [ours, peer] = bench.time([cold, listSessions(bench.options.keep, home, [store.profile])], 10);
  const work = `dry run without a cache; ${store.label}`;
  return { work, ...ours, ...within(ours, peer, '`listSessions()`') };
}

const againstDryRun = (label, argsFor) => (bench) => {
  const store = bench.store(ORDINARY);
  const home = bench.settledHome(store);
  const job = home.sessionctl(argsFor(store));
  run(job);
  const [ours, peer] = bench.time([job, home.sessionctl(DRY_RUN)], 4);
  return { work: `${label}; ${store.label}`, ...ours, ...within(ours, peer, 'a dry run') };
};

/** Rules that all differ, so that none can be dropped as a repeat of another. */
function pruneRules(amount) {
  const rules = Array.from({ length: amount }, (_, at) => ({
    name: `rule-${at}`,
    action: 'prune',
    match: { project: `/**/*-${at}`, olderThan: `${30 + (at % 90)}d` },
  }));
  return JSON.stringify({ rules });
}

function manyRules(bench) {
  const store = bench.store(light(500));
  const home = bench.linkedHome(store);
  const jobs = [800, 80].map((amount) => {
    const file = `${home.dir}/${amount}-rules.yaml`;
    write(file, pruneRules(amount));
    return home.sessionctl([...DRY_RUN, '--policy', file]);
  });
  run(jobs[1]);
  const [many, few] = bench.time(jobs, 4);
  return { work: `dry run with 800 prune rules; ${store.label}`, ...many, ...within(many, few, '80 rules') };
}

export const PLANNING_ROWS = [
  { name: 'dry-run', measure: dryRun('the example policy') },
  { name: 'dry-run-plain', measure: dryRun('a policy that packs nothing', KEEP_PLAIN) },
  { name: 'dry-run-cold', measure: coldDryRun },
  { name: 'explain', measure: againstDryRun('`explain` of a folder', (store) => ['explain', store.busiestProject()]) },
  { name: 'doctor', measure: againstDryRun('`doctor`', () => DOCTOR) },
  { name: 'report', measure: againstDryRun('`report`', () => ['report']) },
  { name: 'rules', measure: manyRules },
];
