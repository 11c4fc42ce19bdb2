// The indexes and the ceilings only save work: a reader of every record finds the same.
import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Grep } from '../../src/inventory/search/grep.js';
import { Indexes } from '../../src/inventory/search/indexes.js';
import { compilePattern } from '../../src/inventory/search/pattern.js';
import { parseQuery } from '../../src/inventory/search/query.js';
import { rank } from '../../src/inventory/search/rank.js';
import { updateVaultIndex } from '../../src/inventory/search/update-vault-index.js';
import { fileTree } from '../../src/model/files.js';
import { writePack } from '../../src/system/packs/write-pack.js';
import { fileAt } from '../../src/system/trees.js';
import { inHome } from '../support/home.js';
import { exchanges, jsonl, uuidOf } from '../support/transcripts.js';
import { transcript } from './arbitrary-transcripts.js';
import { plainTexts } from './plain-reader.js';

const RUNS = { seed: 2027, numRuns: Number(process.env.RUNS ?? 40), endOnFailure: true };
const WORDS = ['needle', 'nee', 'eedle', 'Thread', 'cafe', 'go', 'on', '"hi"', 'decoy', 'nested', '/review', '}{', 'x'];
const WRITTEN = [...WORDS, 'needles', 'CAFÉ', 'a-needle', 'nee_dle', 'gone', 'filler '.repeat(60), '使用needle的'];

const sentence = fc.array(fc.constantFrom(...WRITTEN), { minLength: 1, maxLength: 4 }).map((words) => words.join(' '));
const chat = fc.array(sentence, { maxLength: 6 }).map((prompts) => Buffer.from(jsonl(exchanges(prompts, { time: 1 }))));

const bare = (text) =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
function has(texts, word) {
  const sought = bare(word).replaceAll('"', '');
  const lead = /^\w/.test(sought) ? '(?<![a-z0-9])' : '';
  return texts.some((text) => new RegExp(lead + sought.replace(/[{}]/g, '\\$&')).test(bare(text)));
}

async function storeOf(home, transcripts) {
  rmSync(home.path('store'), { recursive: true, force: true });
  const folder = home.mkdir('store/vault/projects/app');
  const pairs = transcripts.map((bytes, at) => {
    const [id, name] = [uuidOf(at), `${uuidOf(at)}.jsonl`];
    const [path, pack] = [home.write(`store/${name}`, bytes), `${folder}/${id}.tar.br`];
    writePack(pack, [{ path, name }], {});
    return [
      { id, file: { folder: 'app', transcript: fileAt(path) } },
      { id, file: { folder: 'app', transcript: fileAt(`${pack}/${name}`), pack: { file: fileTree(fileAt(pack)) } } },
    ];
  });
  await updateVaultIndex({ projects: home.path('store/vault/projects') }, true);
  return [pairs.map(([plain]) => plain), pairs.map(([, packed]) => packed)];
}

test(
  'plain or packed, the hits are those of a plain reader, and the best few are the first of all',
  inHome(async (home) => {
    const stores = fc.array(fc.oneof(transcript, chat, chat), { minLength: 4, maxLength: 8 });
    const queries = fc.array(fc.uniqueArray(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 3 }), {
      minLength: 6,
    });
    const cache = home.path('store/cache');
    let hits = 0;
    await fc.assert(
      fc.asyncProperty(stores, queries, async (transcripts, typed) => {
        const texts = transcripts.map(plainTexts);
        const idsWhere = (holds) => texts.flatMap((own, at) => (holds(own) ? uuidOf(at) : [])).sort();
        for (const targets of await storeOf(home, transcripts)) {
          const indexes = new Indexes(cache, () => true);
          await indexes.load(targets.map(({ file }) => file));
          for (const words of typed) {
            const best = (limit) =>
              rank(targets, parseQuery([words.join(' ')]), { limit, indexes, accepts: () => true });
            const all = best(Infinity);
            const whole = all.filter(([, fit]) => fit.found.length === words.length).map(([{ id }]) => id);
            assert.equal(
              whole.sort(),
              idsWhere((own) => words.every((word) => has(own, word))),
            );
            const scores = (ranked) => ranked.map(([, { score }]) => score.toFixed(9));
            assert.equal(scores(best(2)), scores(all.slice(0, 2)));
            hits += whole.length;

            const pattern = words.join(' ').replace(/[{}]/g, '\\$&');
            const grepped = targets.map(({ id, file }) => ({ ...file, id, toolFiles: [] }));
            const matched = (await new Grep([compilePattern(pattern)], false, cache).among(grepped)).hits.keys();
            const regex = new RegExp(pattern, 'i');
            assert.equal(
              [...matched].map(({ id }) => id).sort(),
              idsWhere((own) => own.some((it) => regex.test(it.normalize()))),
            );
          }
        }
      }),
      RUNS,
    );
    assert.ok(hits > 200, String(hits));
  }),
);

test.run();
