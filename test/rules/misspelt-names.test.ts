// Names in a rule that fit no session, as a misspelt one does.
import { test } from 'uvu';
import { namesSomething } from '../../src/rules/misspelt-names.js';
import { worldOf } from '../../src/rules/world.js';
import { copyTo, OLD, old, prune, sweep } from '../support/planning/rules.js';
import { noticeLines, planFor, table } from '../support/planning/table.js';

const naming = table((input) =>
  input.policy.rules.map(({ name, match }) => `${name}: ${namesSomething(match[0], worldOf(input))}`),
);
const noticed = table((input, scene) => noticeLines(planFor(input, scene)));

naming(
  'a name must fit some session, and an unknown fact may',
  {
    rules: { fits: prune({ id: 'b', ...OLD }), typo: prune({ project: '/apq' }), unknown: prune({ branch: 'x' }) },
    sessions: [{ branch: undefined }, { id: 'b', age: 2 }],
  },
  `fits: true
   typo: false
   unknown: true`,
);
naming('other conditions need no session', { rules: { old } }, `old: true`);

const excepting = (except, more) => ({
  rules: { r: prune(OLD, { except }), tidy: sweep('traces') },
  sessions: [{}, { id: 'b', project: '/lib' }],
  ...more,
});

noticed(
  'one project of an exception that fits nothing is named',
  excepting([{ named: true }, { project: ['/lib', '/lob'] }]),
  `! policy r | An exception of "r" names a project or an id that no session has. Check its spelling.`,
);
noticed(
  'so is an id',
  excepting({ id: 'f' }),
  `! policy r | An exception of "r" names a project or an id that no session has. Check its spelling.`,
);
noticed('not those that fit, nor a title', excepting([{ project: '/lib' }, { id: 'b' }, { title: 'x' }]), '');
noticed(
  'nor those of a rule that takes nothing',
  excepting([], {
    rules: {
      old,
      idle: prune({ named: true }, { except: { id: 'f' } }),
      copy: copyTo('work', OLD, { except: { id: 'f' } }),
    },
    profiles: { work: {} },
  }),
  '',
);

test.run();
