// node --import tsx test/executor/make-fixture.ts FOLDER: has the product write a small home in its present format.
// A released format's fixture is never made again. A new format gets a folder beside it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { STATE } from '../support/home.js';
import { DAY } from '../support/transcripts.js';
import { MADE_AT, NEUTRAL_HOME, relocated } from './fixture.js';
import { dieWhen, isOutcome } from './hooks.js';
import { onRig } from './rig.js';
import { atClock, handoff, PACK, PRUNE, RETAIN } from './scenarios.js';

await onRig(async (rig) => {
  rig.now = MADE_AT;
  const rules = [PRUNE, PACK, RETAIN, handoff('copy')];
  const files = { 'SIDE/tool-results/a.txt': 'a large output\n' };
  const make = (rule, prompt) => rig.session({ cwd: `/srv/${rule}`, age: 12, prompts: [prompt], files });
  rig.mkdir('.claude-profiles/backup');
  rig.write('.claude/settings.json', '{ "cleanupPeriodDays": 60 }\n');
  rig.policy(rules.map((rule) => ({ ...rule, match: { project: `/srv/${rule.name}` } })));
  const [, , vanished] = rules.map(({ name }) => make(name, `for the rule ${name}`));
  const packedAndPruned = make('archive', 'packed and pruned');
  const restored = make('prune', 'pruned and restored');
  await atClock((MADE_AT - Date.now()) / DAY, async () => {
    await rig.must('apply');
    await rig.must(`restore ${restored.id}`);
    await rig.must(`clear --session ${packedAndPruned.id} --yes`);
    rig.remove(vanished.path);
    make('archive', 'packed by a run that was killed');
    await rig.call('apply', dieWhen(isOutcome));
  });
  for (const path of ['lock', 'reserve']) rig.remove(`${STATE}/${path}`);
  const made = rig.snapshot('.claude', '.claude-profiles', '.config', '.local');
  for (const [path, text] of Object.entries(relocated(made, rig.dir, NEUTRAL_HOME))) {
    mkdirSync(dirname(`${process.argv[2]}/${path}`), { recursive: true });
    writeFileSync(`${process.argv[2]}/${path}`, text, 'latin1');
  }
})();
