// The layers of docs/architecture.md. Every layer may import src/model.
/** What files' names mean, which the pure layers may ask. */
const NAMES = '(agents/names|inventory/vault/slots).ts';
/** The only files that may import an agent's folder. */
const LISTS_OF_AGENTS = 'agents/(index|names|upkeep).ts';
/** An agent's part of a plan. */
const UPKEEP = 'agents/(upkeep.ts|[^/]+/upkeep/)';
const NOTICES = 'report/notices/';

/** For each layer: why it is kept apart, and then what it may import. */
const LAYERS = {
  model: ['All layers share it, so it depends on none.'],
  system: ['It handles files, mounts and processes for any caller.'],
  policy: ['A policy is read and checked without a scan.'],
  agents: [
    'It knows where an agent keeps its files, and how to read them.',
    'inventory/',
    'system/',
    'actions/',
    'rules/',
    NOTICES,
  ],
  inventory: ['A scan only reads. Saved state is handed to it.', 'agents/', 'system/'],
  state: ['What runs remember must be readable without a scan.', 'system/', NAMES],
  rules: ['A verdict goes by the facts of a session, never by a path of a store.'],
  actions: ['An action gives steps, the same for a rule and for a typed command.', 'rules/', NAMES, NOTICES],
  planner: [
    'It joins verdicts and actions into a plan, and carries out nothing.',
    'policy/shadowing.ts',
    'rules/',
    'actions/',
    'agents/upkeep.ts',
    NAMES,
    NOTICES,
  ],
  executor: [
    'It carries out steps, and decides nothing about sessions.',
    NOTICES,
    'state/',
    'agents/',
    'inventory/',
    'system/',
  ],
  doctor: [
    'A check reports, and changes nothing.',
    NOTICES,
    'rules/',
    'actions/',
    'planner/',
    'agents/',
    'inventory/',
    'system/',
  ],
  engine: [
    'Commands are functions that print nothing, so that the library can offer them.',
    ...['policy/', 'agents/', 'inventory/', 'state/', 'rules/', 'actions/', 'planner/', 'executor/', 'doctor/'],
    ...['schedule/', 'demo/', 'system/', NOTICES],
  ],
  schedule: ['It installs timers, and does not know what a run does.', 'system/'],
  demo: ['It makes up a home, and reads no real one.', 'agents/[^/]+/names.ts'],
  report: ['It words results, and computes none.'],
  page: ['It runs in a browser.'],
  cli: ['It only parses and prints.', 'engine/', 'report/', 'schedule/', 'demo/', 'system/', 'policy/'],
};

export default {
  forbidden: [
    ...Object.entries(LAYERS).map(([layer, [reason, ...allowed]]) => ({
      name: `layer-${layer}`,
      comment: `${reason} src/${layer} may import only ${['model/', ...allowed].join(', ')}`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: { path: '^src/', pathNot: `^src/(${[`${layer}/`, 'model/', ...allowed].join('|')})` },
    })),
    {
      name: 'system-knows-no-sessions',
      comment: 'Of the model, src/system takes only files, paths, errors and the format of a record.',
      severity: 'error',
      from: { path: '^src/system/' },
      to: { path: '^src/model/', pathNot: '/(collections|errors|files|paths|records).ts$' },
    },
    {
      name: 'only-the-lists-name-an-agent',
      comment:
        'What is particular to an agent stays in its folder. Ask agents/index.ts, or agents/names.ts in pure code.',
      severity: 'error',
      from: { path: '^src/', pathNot: `^src/(agents/[^/]+/|demo/|${LISTS_OF_AGENTS})` },
      to: { path: '^src/agents/[^/]+/' },
    },
    {
      name: 'agents-stand-apart',
      comment: 'No agent imports another. What two of them need lies in src/agents itself.',
      severity: 'error',
      from: { path: '^src/agents/([^/]+)/' },
      to: { path: '^src/agents/[^/]+/', pathNot: '^src/agents/$1/' },
    },
    {
      name: 'only-upkeep-plans',
      comment: "An agent's readers decide nothing. Its actions are planned in its upkeep/ folder.",
      severity: 'error',
      from: { path: '^src/agents/', pathNot: `^src/${UPKEEP}` },
      to: { path: '^src/(actions|rules)/' },
    },
    {
      name: 'notices-stand-alone',
      comment: 'The pure layers make notices, which must not lead them to a terminal.',
      severity: 'error',
      from: { path: `^src/${NOTICES}` },
      to: { pathNot: `^src/(model/|${NOTICES})` },
    },
    {
      name: 'pure',
      comment: 'A plan depends only on its arguments, which is what makes a forecast and a policy test true.',
      severity: 'error',
      from: { path: `^src/((rules|actions|planner|model)/|${NAMES}|${UPKEEP})` },
      // Through any chain of imports. Node's own modules have no slash in their path, except such as fs/promises.
      to: { path: '^(src/system/|[^/]+$|fs/)', reachable: true },
    },
    {
      name: 'no-network',
      comment: 'sessionctl never uses the network.',
      severity: 'error',
      from: {},
      to: { dependencyTypes: ['core'], path: '^(node:)?(net|tls|dns|dgram|http|https|http2)$' },
    },
    {
      name: 'no-cycles',
      comment: 'Files in a circle cannot be read one after the other. Imports of types count too.',
      severity: 'error',
      from: {},
      to: { circular: true },
    },
    { name: 'resolvable', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
