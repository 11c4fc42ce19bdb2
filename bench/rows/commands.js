// Every command, at 500 and 5,000 sessions. `daemon` is left out: it waits, and then does what `apply --if-due` does.
import { mkdtempSync, readdirSync } from 'node:fs';
import { APPLY, DRY_RUN } from '../bench.js';
import { firstValue, remove } from '../files.js';
import { run } from '../measure.js';
import { light, RARE_WORD } from '../stores.js';
import { within } from '../table.js';
import { PRUNE_ALL } from './limits.js';
import { DOCTOR } from './planning.js';
import { emptyingApply, PACK_ALL } from './search.js';

const SECONDS = 1.5;
const CLEAR = 'clear PROJECT -s ID --yes --ignore-policy';

/** These change nothing, and run on a store that is in order. Words in capitals are filled in. */
const READING = {
  validate: 'validate',
  test: 'test',
  completion: 'completion bash',
  schedule: 'schedule print --scheduler cron',
  'dry-run': DRY_RUN.join(' '),
  'dry-run-json': 'apply --dry-run --json',
  'as-of': 'apply --dry-run --allow-over-limit --as-of +90d',
  apply: 'apply',
  'if-due': 'apply --if-due',
  'explain-session': 'explain ID',
  'explain-folder': 'explain BUSIEST',
  sessions: 'sessions -d BUSIEST',
  'sessions-all': 'sessions -A -a',
  search: `sessions -A -a --grep ${RARE_WORD}`,
  show: 'show ID',
  doctor: DOCTOR.join(' '),
  report: 'report',
  'report-html': 'report --html report.html',
  log: 'log',
  'trash-list': 'trash list',
  resume: 'resume ID --print',
};

/** Each round takes another session. The last command is timed, and those before it prepare for it. */
const CHANGING = {
  handoff: ['handoff work ID'],
  clear: [CLEAR],
  'clear-permanent': [`${CLEAR} --permanent`],
  restore: [CLEAR, 'restore ID'],
  undo: [CLEAR, 'undo'],
  'trash-empty': [CLEAR, 'trash empty --session ID --yes'],
  pin: ['pin ID'],
  unpin: ['pin ID', 'unpin ID'],
};

function argsOf(command, values) {
  return command.split(' ').map((word) => values[word] ?? word);
}

/** `measure` gets the stores, the larger first, and returns what each took. */
const row = (name, label, measure) => ({
  name: `commands/${name}`,
  measure(bench) {
    const stores = (bench.hasOneStore ? [5000] : [5000, 500]).map((sessions) => bench.store(light(sessions)));
    const [large, small] = measure(bench, stores);
    return { work: `${label}; ${stores[0].label}`, ...large, ...(small && within(large, small, '500 sessions')) };
  },
});

/** `jobFor` gives the job on one store. */
const repeated = (name, label, jobFor) =>
  row(name, label, (bench, stores) =>
    bench.time(
      stores.map((store) => jobFor(bench, store)),
      SECONDS,
    ),
  );

/** Work that uses up a store runs once, on a copy. */
const oneOff = (name, label, measure) =>
  row(name, label, (bench, stores) =>
    stores.map((store) => {
      const { home, took } = measure(bench, store);
      remove(home.dir);
      return took;
    }),
  );

function newestSession(home) {
  const { stdout } = run(home.sessionctl(['sessions', '-a', '-n', '1', '--json']), { capture: true });
  return JSON.parse(stdout)[0].id;
}

const reading = ([name, command]) =>
  repeated(name, `\`${command}\``, (bench, store) => {
    const home = bench.settledHome(store);
    const ID = bench.once(`newest ${home.dir}`, () => newestSession(home));
    const job = home.sessionctl(argsOf(command, { ID, BUSIEST: store.busiestProject() }));
    // These have caches of their own to fill.
    if (name === 'search' || name === 'doctor') run(job);
    return job;
  });

const changing = ([name, commands]) =>
  repeated(name, `\`${commands.at(-1)}\``, (bench, store) => {
    const { home, unused } = bench.once(`changing ${store.folder}`, () => {
      const copy = bench.copiedHome(store);
      run(copy.sessionctl(DRY_RUN));
      return { home: copy, unused: store.typicalSessions() };
    });
    return () => {
      if (unused.length === 0) throw new Error('the store has too few sessions');
      const { id, path } = unused.shift();
      const jobs = commands.map((it) => home.sessionctl(argsOf(it, { ID: id, PROJECT: firstValue(path, 'cwd') })));
      jobs.slice(0, -1).forEach((job) => run(job));
      return jobs.at(-1);
    };
  });

const onCopy = (argsFor) => (bench, store) => {
  const home = bench.copiedHome(store);
  return { home, took: bench.time([home.sessionctl(argsFor(home, store))], 0)[0] };
};

function exportAll(bench, store) {
  const home = bench.copiedHome(store);
  home.setPolicy('rules: [{ name: text, action: export, to: ~/exported, match: { olderThan: 1d } }]\n');
  const [took] = bench.time([home.sessionctl(APPLY)], 0);
  if (readdirSync(`${home.dir}/exported`).length === 0) throw new Error('nothing was exported');
  return { home, took };
}

export const COMMAND_ROWS = [
  ...Object.entries(READING).map(reading),
  ...['plan', 'dry-run', 'apply'].map((work) =>
    repeated(`library-${work}`, `the library: ${work}`, (bench, store) => bench.settledHome(store).library(work)),
  ),
  repeated('init', '`init`', (bench, store) => () => {
    const home = bench.linkedHome(store);
    remove(`${home.dir}/.config`);
    return home.sessionctl(['init', '--preset', 'cautious']);
  }),
  repeated('demo', '`demo`', (bench, store) => () => bench.linkedHome(store).sessionctl(['demo', 'demo'])),
  ...Object.entries(CHANGING).map(changing),
  oneOff(
    'relink',
    '`relink` of the busiest project',
    onCopy((home, store) => ['relink', store.busiestProject(), mkdtempSync(`${home.dir}/moved-`)]),
  ),
  oneOff(
    'prune',
    '`prune -o 90 --yes`',
    onCopy(() => ['prune', '-o', '90', '--yes']),
  ),
  oneOff(
    'apply-first',
    'the first `apply` of the example policy',
    onCopy(() => APPLY),
  ),
  oneOff('apply-prune', '`apply` that prunes all', (bench, store) => emptyingApply(bench, store, PRUNE_ALL)),
  oneOff('apply-pack', '`apply` that packs all', (bench, store) => emptyingApply(bench, store, PACK_ALL)),
  oneOff('apply-export', '`apply` that exports all', exportAll),
];
