import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { defaultPolicyFile } from '../../policy/locate.js';
import type { Cli } from '../cli.js';
import { packagedText, STARTER_POLICY } from '../packaged.js';

export const examples = ['init'];

export function define(command: Command, cli: Cli): void {
  command.action(() => {
    const file = cli.policyFile ?? defaultPolicyFile(cli.places);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, packagedText(STARTER_POLICY), { flag: 'wx' });
  });
}
