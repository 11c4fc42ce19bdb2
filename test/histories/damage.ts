// What a disk or a careless program does to a pack, and what a salvage has to give back of it.
import * as fs from 'node:fs';
import { basename } from 'node:path';
import { brotliDecompressSync, constants } from 'node:zlib';
import * as assert from 'uvu/assert';
import { VAULT } from '../support/home.js';
import { filesInPack } from '../support/unpack.js';

/** Each takes the pack's bytes and a place in them, and gives what the file then has. */
const HARMS = {
  rot: (bytes, at) => Buffer.concat([bytes.subarray(0, at), Buffer.of(bytes[at] ^ 4), bytes.subarray(at + 1)]),
  shrink: (bytes, at) => bytes.subarray(0, at),
  vanish: () => undefined,
};
/** A salvage may leave out the block in which a bit has flipped. */
const BLOCK = 128;

/** Undefined when the vault has no pack. `where` is a share of its size. */
export function damagePack(home, { pick, how, where }) {
  const names = home.exists(VAULT) ? fs.readdirSync(home.path(VAULT), { recursive: true }) : [];
  const packs = names.filter((name) => name.endsWith('.tar.br')).sort();
  if (packs.length === 0) return undefined;
  const path = home.path(VAULT, packs[pick % packs.length]);
  const bytes = fs.readFileSync(path);
  const at = Math.floor(bytes.length * where);
  const left = HARMS[how](bytes, at);
  if (left) fs.writeFileSync(path, left);
  else fs.rmSync(path);

  const [{ text }] = filesInPack(bytes);
  const sound = bytes.subarray(0, left ? Math.max(0, at - BLOCK) : 0);
  const tar = brotliDecompressSync(sound, { finishFlush: constants.BROTLI_OPERATION_FLUSH }).toString('latin1');
  const lines = text.match(/.*\n/g);
  const id = basename(path, '.tar.br');
  return { id, path, text, beforeTheDamage: lines.filter((line) => tar.includes(line)) };
}

/** Each line before the damage is outside the trash, and no line has come back garbled. */
export function assertSalvaged({ id, beforeTheDamage }, before, after) {
  const outside = [...after.files].filter(([path]) => path.includes(id) && !path.startsWith(after.trash));
  for (const line of beforeTheDamage)
    assert.ok(
      outside.some(([, text]) => text.includes(line)),
      `a line before the damage did not come back: ${line}`,
    );
  const known = [...before.files.values()].join('');
  for (const [path, text] of outside.filter(([path]) => path.endsWith('.jsonl')))
    for (const line of text.match(/.*\n?/g)) assert.ok(known.includes(line), `a garbled line is in ${path}`);
}

/** The first run's scrub names the session, and the second's does not. A policy that is refused makes no run. */
export function assertToldOnce({ id }, { how }, runs) {
  if (runs.includes(undefined)) return;
  const told = runs.map(({ execution }) => {
    const { damaged = [], lost = [] } = execution.notices.find(({ kind }) => kind === 'damaged')?.figures ?? {};
    return [...damaged, ...lost].includes(id);
  });
  const livesOn = how === 'vanish' && runs[0].survey.inventory.sessions.some((session) => session.id === id);
  assert.equal(told, [!livesOn, false], 'the runs that tell of the damage');
}
