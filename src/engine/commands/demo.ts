import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dir as temporaryFolder } from 'tmp-promise';
import { buildDemoHome } from '../../demo/home.js';
import { SOUGHT_WORDS } from '../../demo/stories.js';
import type { DemoFacts } from '../../model/demo.js';
import { UserError } from '../../model/errors.js';
import { shellQuote } from '../../model/paths.js';
import type { Plan } from '../../model/plan.js';
import { defaultPolicyFile } from '../../policy/locate.js';
import { realPathOf } from '../../system/trees.js';
import { apply } from './apply.js';
import type { Change } from '../changing/change.js';
import { placesOf, policyAt } from '../context.js';
import { packagedPath, packagedText, presetFile, PROGRAM, STARTER } from '../shipped-files.js';
import { find } from './find.js';

/** Builds a made-up home in an empty folder, or a temporary one, previews the default policy on it, and looks for a conversation. */
export async function demo(named?: string): Promise<Change<Plan> & DemoFacts> {
  const folder = named ?? (await temporaryFolder({ prefix: 'sessionctl-demo', keep: true })).path;
  if (existsSync(folder) && readdirSync(folder).length > 0) throw new UserError(`${folder} is not empty`);
  // No variable of this shell reaches the demo, so none can point it at a real store.
  const places = placesOf(environmentOf(realPathOf(folder)));
  const { home, configDir } = places;
  mkdirSync(configDir, { recursive: true, mode: 0o700 });
  buildDemoHome(home, Date.now());
  writeFileSync(defaultPolicyFile(places), packagedText(presetFile(STARTER)));
  const example = `${home}/example.yaml`;
  writeFileSync(example, packagedText('policies.example.yaml'));
  const launcher = launcherIn(home);
  writeFileSync(launcher, launcherFor(home), { mode: 0o700 });
  const context = { places, policy: policyAt(undefined, places) };
  const { hits } = await find(context, { words: SOUGHT_WORDS, limit: 1 });
  return { ...(await apply(context, { dryRun: true })), home, launcher, example, words: SOUGHT_WORDS, hits };
}

const launcherIn = (home: string): string => `${home}/try`;

function environmentOf(home: string): Record<string, string> {
  return { HOME: home, CLAUDE_CODE_TMPDIR: `${home}/tmp`, SESSIONCTL_LAUNCHER: launcherIn(home) };
}

function launcherFor(home: string): string {
  const passed = ['PATH', 'TERM', 'TZ', 'NO_COLOR', 'COLUMNS']
    .map((name) => `\${${name}+"${name}=$${name}"}`)
    .join(' ');
  const program = [process.execPath, packagedPath(PROGRAM)].map(shellQuote).join(' ');
  const own = Object.entries(environmentOf(home)).map(([name, path]) => `${name}=${shellQuote(path)}`);
  return `#!/bin/sh\nexec env -i ${passed} ${own.join(' ')} ${program} "$@"\n`;
}
