// Memory on extreme stores, and start-up on other versions of Node.
import { DRY_RUN } from '../bench.js';
import { run } from '../measure.js';
import { CROWDED, GIANT, RARE_WORD } from '../stores.js';
import { milliseconds, within } from '../table.js';
import { emptyingApply, PACK_ALL } from './search.js';

export const PRUNE_ALL = 'rules: [{ name: old, action: prune, match: { olderThan: 1d } }]\n';

function crowded(bench) {
  const store = bench.store(CROWDED);
  const home = bench.linkedHome(store);
  const dryRun = (work) => ({ work, ...bench.time([home.sessionctl(DRY_RUN)], 0)[0] });
  const results = [dryRun(`dry run without a cache; ${store.label} in one project`), dryRun('the same with a cache')];
  home.setPolicy(PRUNE_ALL);
  return [...results, dryRun('the same with a rule that prunes them all')];
}

function giant(bench) {
  const store = bench.store(GIANT);
  const [{ id }] = store.sessions;
  const home = bench.copiedHome(store);
  const searches = [
    ['find', RARE_WORD],
    ['sessions', '-a', '--grep', RARE_WORD],
  ];
  return [DRY_RUN, ...searches, ['show', id], ['handoff', 'work', id]].map((args) => {
    home.forgetCache();
    const work = `\`${args.join(' ').replace(id, 'ID')}\`; one 5 GB transcript with a 15 MB line, no cache`;
    return { work, ...bench.time([home.sessionctl(args)], 0)[0] };
  });
}

function packGiant(bench) {
  const { took } = emptyingApply(bench, bench.store(GIANT), PACK_ALL);
  return { work: 'packing one 5 GB transcript, no cache', ...took };
}

/** As from a tarball: every version runs the one build, and saves its own bytecode on the first run. */
function startUp(bench) {
  const nodes = [process.execPath, ...bench.options.node];
  const homes = nodes.map(() => bench.emptyHome());
  const jobs = nodes.map((node, at) => homes[at].sessionctl(['validate'], { node }));
  jobs.forEach((job) => run(job));
  const took = bench.time([...jobs, ...nodes.map((node) => homes[0].nodeJob(['-e', '0'], { node }))]);
  // Builds of Node differ widely in their own start, which is not ours to change.
  const added = nodes.map((_, at) => ({ ...took[at], ms: took[at].ms - took[nodes.length + at].ms }));
  return nodes.map((node, at) => {
    const version = run(homes[at].job([node, '--version']), { capture: true }).stdout.trim();
    return {
      work: `\`validate\` on Node ${version}, less the ${milliseconds(took[nodes.length + at].ms)} of \`node -e 0\``,
      ...added[at],
      ...(at > 0 && within(added[at], added[0], `Node ${process.version}`)),
    };
  });
}

export const LIMIT_ROWS = [
  { name: 'start-up', measure: startUp },
  { name: 'crowded', needsOwnStore: true, measure: crowded },
  { name: 'giant/commands', needsOwnStore: true, onlyByName: true, measure: giant },
  { name: 'giant/pack', needsOwnStore: true, onlyByName: true, measure: packGiant },
];
