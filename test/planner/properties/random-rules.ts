// Random rules, as a policy file spells them, over a world small enough for them to collide.
import fc from 'fast-check';

export const PROFILES = ['default', 'work', 'backup'];
export const PROJECTS = ['code/app', 'code/lib', 'notes'];

const oneOf = fc.constantFrom;
const profile = oneOf(...PROFILES);
const per = oneOf('project', 'profile', 'all');
const seldom = oneOf(false, false, false, true);

const condition = fc.oneof(
  { weight: 4, arbitrary: fc.record({ olderThan: oneOf('5d', '30d', '90d') }) },
  { weight: 4, arbitrary: fc.record({ profile }) },
  { weight: 2, arbitrary: fc.record({ project: oneOf('~/code', '~/code/app', '~/notes') }) },
  { weight: 2, arbitrary: fc.record({ backedUpIn: profile }) },
  { weight: 2, arbitrary: fc.record({ archived: oneOf(true, true, false) }) },
  fc.record({ newerThan: oneOf('100d', '1y') }),
  fc.record({ orphaned: fc.boolean() }),
  fc.record({ missingFor: oneOf('3d') }),
  fc.record({ named: fc.boolean() }),
  fc.record({ turns: oneOf({ min: 2 }, { max: 1 }) }),
  fc.record({ origin: oneOf('cli', 'headless', 'desktop') }),
  fc.record({ branch: oneOf('main', 'fix/*') }),
);
const selector = fc.array(condition, { minLength: 1, maxLength: 2 }).map((all) => Object.assign({}, ...all));
const absentIn = (share, arbitrary) =>
  fc.oneof({ weight: share, arbitrary: fc.constant(undefined) }, { weight: 10 - share, arbitrary });
const ruleOf = (action, keys = {}) =>
  fc.record({ action: fc.constant(action), match: absentIn(3, selector), except: absentIn(8, selector), ...keys });

export const retainRule = fc.oneof(ruleOf('retain'), ruleOf('retain', { last: oneOf(1, 2), per }));

const anyRule = fc.oneof(
  { weight: 2, arbitrary: retainRule },
  { weight: 3, arbitrary: ruleOf('handoff', { to: profile, mode: oneOf('copy', 'copy', 'move'), memory: seldom }) },
  { weight: 5, arbitrary: ruleOf('prune', { match: selector, permanent: seldom }) },
  { weight: 2, arbitrary: ruleOf('prune', { maxCount: oneOf(1, 2, 3), per }) },
  { weight: 2, arbitrary: ruleOf('archive') },
  fc.record({ action: fc.constant('sweep'), what: oneOf('traces', ['traces', 'caches']), permanent: seldom }),
);

export const randomRules = fc
  .array(anyRule, { minLength: 2, maxLength: 6 })
  .map((rules) => rules.map((rule, at) => ({ name: `rule-${at}`, ...rule })));
