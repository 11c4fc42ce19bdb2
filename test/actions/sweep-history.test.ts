// `sweep` with `what: history`: "The prompt history" in docs/deleting.md.
import { test } from 'uvu';
import { goes } from '../support/planning/deleting.js';
import { OLD, prune, sweep } from '../support/planning/rules.js';
import { ago } from '../support/planning/scene.js';

const history = (more) => sweep('history', { olderThan: '30d', permanent: true, ...more });
const rules = { typed: history() };
const pastes = { '/default/paste-cache/1.txt': 'one', '/default/paste-cache/2.txt': 'two' };

goes(
  'the old lines of sessions that are nowhere go, and those of older clients',
  { rules, typed: ['a', { id: 'a', age: 35 }, 'b', { project: '/shop' }], inFull: true },
  `forget in default by typed | 40 freed | 4 prompts of sessions that are gone, older than 30d
   - forget a b (/shop) in /default/history.jsonl up to 35d ago
   ? sessionless a b; idle a b`,
);
goes(
  'a line that is not past the time stays, as does one without a time',
  { rules, typed: ['a', { id: 'a', age: 30 }, { id: 'b', age: null }] },
  `forget in default by typed
   - forget a in /default/history.jsonl up to 40d ago`,
);

for (const [where, scene] of Object.entries({
  'in a profile': { sessions: [{ profile: 'work' }] },
  'in the archive': { sessions: [{ standing: 'archived' }] },
  'in the trash': { trash: [{ id: 'a' }] },
  'open in a client': { running: ['a'] },
  'left as a retired transcript': { leftovers: ['/default/projects/app/<a>.jsonl.bak'] },
  "left as a subagent's transcript": { leftovers: ['/default/projects/app/<a>/subagents/agent-1.jsonl'] },
}))
  goes(`the lines of a session that is ${where} stay`, { rules, typed: ['a'], ...scene }, '');

goes(
  'side files are no conversation, in a profile or in the trash',
  { rules, typed: ['a'], leftovers: ['/default/tasks/<a>/1'], trash: [{ files: { '/default/debug/<a>.txt': 'log' } }] },
  `forget in default by typed
   - forget a in /default/history.jsonl up to 40d ago`,
);
goes(
  'the lines go in the run in which the trash expires, once it has',
  {
    rules,
    typed: ['b'],
    trash: [
      { files: { '/default/shares/x.zip': 'x' }, age: 20 },
      { id: 'b', age: 20 },
    ],
  },
  `expire
   - erase /trash/run/swept
   expire b
   - erase /trash/run/b
   forget in default by typed after #2
   - forget b in /default/history.jsonl up to 40d ago`,
);
goes(
  'an ordinary prune puts the session in the trash, so its lines stay',
  { rules: { ...rules, old: prune(OLD) }, sessions: [{}], typed: ['a'] },
  `prune a in default by old
   - trash /default/app/a.jsonl`,
);

for (const [when, scene] of Object.entries({
  'a profile is offline': { profiles: { usb: { availability: 'offline' } } },
  'the archive is offline': { vault: { online: false } },
  'the clock is in doubt': { clockJumpedAt: ago(1) },
  'the file cannot be edited': { histories: { default: { obstacle: 'EACCES' } } },
}))
  goes(`nothing goes while ${when}`, { rules, typed: [{ id: 'a', pastes: [1] }], files: pastes, ...scene }, '');

goes(
  'a sweep of other things leaves the history alone',
  { rules: { rest: sweep(['traces', 'caches'], { permanent: true }) }, typed: ['a'] },
  '',
);

const everywhere = {
  profiles: { work: {}, twin: { primary: 'work' }, spare: {} },
  typed: ['default', 'work', 'twin'].map((profile) => ({ id: 'a', profile })),
};
goes(
  'a rule for some profiles takes only their histories, and those of profiles that share their sessions',
  { rules: { typed: history({ profile: ['work', 'twin', 'spare'] }) }, ...everywhere },
  `forget in work by typed
   - forget a in /work/history.jsonl up to 40d ago
   forget in twin by typed
   - forget a in /twin/history.jsonl up to 40d ago`,
);
goes(
  'a line is credited to the first rule that it is old enough for',
  { rules: { month: history(), week: history({ olderThan: '7d' }) }, typed: ['a', { id: 'b', age: 10 }] },
  `forget in default by month
   - forget a in /default/history.jsonl up to 40d ago
   forget in default by week
   - forget b in /default/history.jsonl up to 10d ago`,
);
goes(
  'a paste goes unless a line that stays points there too',
  {
    rules,
    typed: [
      { id: 'a', pastes: [1, 2] },
      { id: 'a', age: 5, pastes: [2] },
    ],
    files: pastes,
  },
  `forget in default by typed
   - erase /default/paste-cache/1.txt
   - forget a in /default/history.jsonl up to 40d ago`,
);
goes(
  'a line that the same run deletes with its session does not keep a paste',
  {
    rules: { ...rules, gone: prune(OLD, { permanent: true }) },
    sessions: [{}],
    typed: ['a', 'b'].map((id) => ({ id, pastes: [1] })),
    files: pastes,
  },
  `prune a in default by gone
   - erase /default/app/a.jsonl
   - forget a in /default/history.jsonl up to 40d ago
   forget in default by typed
   - erase /default/paste-cache/1.txt
   - forget b in /default/history.jsonl up to 40d ago`,
);

test.run();
