// The layers of docs/architecture.md. Every layer may import src/model.
const MAY_IMPORT = {
  model: [],
  policy: [],
  inventory: [],
  state: [],
  rules: [],
  actions: ['state', 'inventory'],
  doctor: ['rules', 'inventory'],
  engine: ['policy', 'inventory', 'state', 'rules', 'actions', 'doctor'],
  report: [],
  page: [],
  demo: ['inventory'],
  schedule: ['engine', 'state'],
};

export default {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([layer, allowed]) => ({
      name: `layer-${layer}`,
      comment: `src/${layer} may import only ${['model', ...allowed].join(', ')}`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: { path: '^src/', pathNot: `^src/(${[layer, 'model', ...allowed].join('|')})/` },
    })),
    {
      name: 'pure',
      comment: 'A plan depends only on its arguments, which is what makes a forecast and a policy test true.',
      severity: 'error',
      from: { path: '^src/(rules|model)/' },
      to: { dependencyTypes: ['core'] },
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
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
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
