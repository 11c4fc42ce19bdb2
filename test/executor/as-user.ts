// as-user.ts HOME LINE: runs a command line without root, which may do anything. It loads all that it needs first.
import { execFileSync } from 'node:child_process';
import { Rig } from './rig.js';

const NOBODY = 65534;
const [home, line] = process.argv.slice(2);
const rig = new Rig(home);
await rig.call('trash list');
if (process.getuid() === 0) {
  execFileSync('chown', ['-hR', `${NOBODY}:${NOBODY}`, home]);
  process.setgroups([]);
  process.setgid(NOBODY);
  process.setuid(NOBODY);
}
const { code, output, changed } = await rig.call(line);
const held = changed?.work.decisions.flatMap(({ verdict, session }) => (verdict === 'held' ? session.id : []));
console.log(JSON.stringify({ code, output, held }));
