// node library.js INDEX.js plan|dry-run|apply: what a program that uses the library does.
import { homedir, hostname } from 'node:os';
import { pathToFileURL } from 'node:url';

const [index, work] = process.argv.slice(2);
const { apply, plan, policyAt, resolvePlaces, survey } = await import(pathToFileURL(index));

const os = process.platform === 'darwin' ? 'macos' : 'linux';
const places = resolvePlaces(process.env, { home: homedir(), host: hostname(), os });
const context = { places, policy: policyAt(undefined, places) };

if (work === 'plan') {
  const { policy, inventory, now } = await survey(context);
  if (plan(policy, inventory, now).decisions.length === 0) throw new Error('the plan has no session');
} else await apply(context, { dryRun: work === 'dry-run' });
