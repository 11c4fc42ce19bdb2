// node --import tsx test/executor/make-state-fixture.ts PROGRAM FOLDER: has a build of sessionctl store each kind of
// saved state in a small home. A released format's fixture is never made again.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { inHome, ROOT, STATE } from '../support/home.js';
import { MADE_AT, NEUTRAL_HOME, relocated } from './fixture.js';

const [program, folder] = process.argv.slice(2);
const of = (name) => ({ project: `/srv/${name}` });

await inHome((home) => {
  home.now = MADE_AT;
  const env = { ...home.env, SHIFT_CLOCK_MS: String(MADE_AT - Date.now()) };
  const clock = ['--import', `${ROOT}/test/support/shift-clock.js`];
  const run = (words) =>
    execFileSync(process.execPath, [...clock, program, ...words.split(' ')], { env, encoding: 'utf8' });
  const make = (name, age = 12) => home.session({ cwd: `/srv/${name}`, age, prompts: [`in ${name}`] });

  const [pinned, unpinned, held] = [make('prune'), make('prune'), make('prune')];
  for (const name of ['pack', 'retain', 'copy', 'was']) make(name);
  const gone = make('other');
  home.write('.claude/settings.json', '{ "cleanupPeriodDays": 60 }\n');
  for (const disk of ['disk', 'notes']) home.mkdir(disk);
  home.policy({
    profiles: { backup: '~/disk' },
    schedule: '30 3 * * *',
    rules: [
      { name: 'prune', action: 'prune', match: { ...of('prune'), olderThan: '10d' } },
      { name: 'pack', action: 'archive', compress: true, match: of('pack') },
      { name: 'retain', action: 'retain', match: of('retain') },
      { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy', match: of('copy') },
      { name: 'notes', action: 'export', to: '~/notes', match: of('copy') },
    ],
  });
  for (const words of [`pin ${pinned.id}`, `pin ${unpinned.id}`, 'apply', `unpin ${unpinned.id}`]) run(words);
  run(`restore ${held.id}`);
  run('relink /srv/was /usr/share');
  home.remove(gone.path);

  for (const path of ['lock', 'reserve', 'run.log']) home.remove(`${STATE}/${path}`);
  const made = home.snapshot('.claude', '.config', '.local', 'disk', 'notes');
  for (const [path, text] of Object.entries(relocated(made, home.dir, NEUTRAL_HOME))) {
    mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path}`, text, 'latin1');
  }
})();
