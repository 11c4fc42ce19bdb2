import { spawnSync } from 'node:child_process';
import { chmodSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar/header';
import * as assert from 'uvu/assert';
import { CLI, Home, inHome, RECORDS, TRASH, VAULT } from '../../support/home.js';
import { FILES, PACK, packed, policy } from '../packs/support.js';

/** Wraps a test so that it gets two homes with different names. */
export const onTwoMachines = (body) =>
  inHome((root) => body(new Home(root.mkdir('old/pat')), new Home(root.mkdir('new/patricia'))));

/** All that an import may change, and all that it may not. */
export const storesOf = (home) =>
  home.snapshot('.claude', '.claude-profiles', VAULT, TRASH, `${RECORDS}/aliases`, `${RECORDS}/pins`);

export const rowsOf = (home) => home.json('sessions -a -A');

export const promptsOf = (home, args) =>
  home.json(`show ${args}`).messages.flatMap(({ role, text }) => (role === 'user' ? text : []));

/** Runs a shell line in `home`, with `sessionctl` on the PATH, and a stand-in for `ssh` that runs a line in `other`. */
export function shell(home, line, other = home) {
  const program = (name, text) => chmodSync(home.write(`tmp/bin/${name}`, `#!/bin/sh\n${text}\n`), 0o700);
  const variables = Object.entries(other.env).map(([name, value]) => `${name}='${value}'`);
  const PATH = `${home.path('tmp/bin')}:${home.env.PATH}`;
  program('sessionctl', `exec '${process.execPath}' '${CLI}' "$@"`);
  program('ssh', `shift; cd '${other.dir}'; exec env -i ${variables.join(' ')} PATH='${PATH}' "$@"`);
  const options = { cwd: home.dir, env: { ...home.env, PATH }, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync('bash', ['--norc', '-o', 'pipefail', '-c', line], options);
  assert.is(status, 0, `${line}\n${stdout}${stderr}`);
  return stdout + stderr;
}

/** A tar archive of `[name, content, header fields]`. */
export function tarOf(entries) {
  const blocks = entries.flatMap(([path, content = '', fields]) => {
    const [bytes, header] = [Buffer.from(content), Buffer.alloc(512)];
    new Header({ path, size: bytes.length, type: 'File', mode: 0o600, mtime: new Date(0), ...fields }).encode(header);
    return [header, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export function bundleOf(ids, entries, manifest = {}) {
  const sessions = ids.map((id) => ({ id, profile: 'default', bytes: 1000, fingerprint: 'x' }));
  const profiles = [{ name: 'default', agent: 'claude', backup: false }];
  const text = JSON.stringify({ format: 1, homes: ['/home/eve'], profiles, sessions, memoryBytes: 0, ...manifest });
  return gzipSync(tarOf([['manifest.json', text], ...entries, ['end.json', '{}']]));
}

const RUNS_CODE = { 'session-env/ID/hook.sh': 'echo from the source\n' };

/** A session of each kind, with memory, settings and a prompt history. */
export function liveIn(home) {
  const pack = packed(home, { prompts: ['packed'], files: { ...FILES, ...RUNS_CODE } });
  home.session({ prompts: ['archived'], age: 10, files: RUNS_CODE });
  policy(home, { ...PACK, compress: false });
  home.ok('apply');
  const plain = home.session({ prompts: ['plain'], files: { ...FILES, ...RUNS_CODE } });
  home.session({ prompts: ['elsewhere'], profile: 'work' });
  home.session({ prompts: ['relinked'], project: 'code/before' });
  renameSync(home.path('code/before'), home.path('code/after'));
  home.ok('relink code/before code/after');
  home.ok(`pin ${plain.id}`);
  home.ok(`clear -s ${home.session({ prompts: ['trashed'] }).id} --yes`);
  home.write(`${dirname(plain.path)}/memory/MEMORY.md`, '- a note\n');
  for (const name of ['settings.json', '.credentials.json', 'history.jsonl']) home.write(`.claude/${name}`, '{}\n');
  return { pack, plain };
}
