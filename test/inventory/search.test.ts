import { appendFileSync } from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fold } from '../../src/inventory/search/fold.js';
import { Grep } from '../../src/inventory/search/grep.js';
import { FilterBuilder } from '../../src/inventory/search/letter-filter.js';
import { LineIndex } from '../../src/inventory/search/line-index.js';
import { compilePattern, mayMeet } from '../../src/inventory/search/pattern.js';
import { fileAt } from '../../src/system/trees.js';
import { inHome } from '../support/home.js';
import { OWN_ID, transcript } from './arbitrary-transcripts.js';
import { plainTexts } from './plain-reader.js';

const RUNS = { seed: 2026, numRuns: Number(process.env.RUNS ?? 200), endOnFailure: true };

function admits(text, pattern) {
  const filter = new FilterBuilder();
  filter.add(fold(text));
  const index = new LineIndex('', [filter.finish(), new Uint8Array(), new Uint8Array()]);
  return mayMeet(index, compilePattern(pattern).requirement);
}

const PATTERNS = [
  ...['NEEDLE', 'needle|decoy', 'say "hi"', 'CAFÉ', 'cafe\u0301', 'needle\\sand', '^and thread$', 'review PR'],
  ...[
    'go on',
    'gitBranch',
    'nested',
    'x',
    'ne+dle',
    '(?:zzzz)?thread',
    'a (needle|pin)\\n',
    'nee(?!dle)',
    'ends in \\}\\{',
  ],
];

test(
  'a search finds what a search of every decoded message finds: without a cache, with one, and after a change',
  inHome(async (home) => {
    const patterns = fc.array(fc.constantFrom(...PATTERNS), { minLength: 1, maxLength: 2 });
    const seen = { hits: 0, ruledOut: 0 };
    const agrees = async (path, bytes, typed) => {
      const grep = new Grep(typed.map(compilePattern), false, home.path('cache'));
      const target = { folder: 'all', transcript: fileAt(path), toolFiles: [] };
      const isRuledOut = grep.likely([target]).length === 0;
      const { hits, unreadable } = await grep.among([target]);
      const texts = plainTexts(bytes).map((text) => text.normalize());
      const regexes = typed.map((pattern) => new RegExp(pattern.normalize(), 'im'));
      assert.equal(unreadable, []);
      assert.is(
        hits.has(target),
        regexes.every((regex) => texts.some((text) => regex.test(text))),
      );
      seen.hits += hits.size;
      seen.ruledOut += Number(isRuledOut);
      return hits.get(target);
    };
    await fc.assert(
      fc.asyncProperty(transcript, transcript, patterns, patterns, async (first, more, some, others) => {
        if (home.exists('cache')) home.remove('cache');
        const path = home.write(`${OWN_ID}.jsonl`, first);
        const cold = await agrees(path, first, some);
        const warm = await agrees(path, first, some);
        assert.equal(warm, cold);
        await agrees(path, first, others);
        appendFileSync(path, more);
        await agrees(path, Buffer.concat([first, more]), others);
        await agrees(home.write(path, more, 1), more, some);
      }),
      RUNS,
    );
    assert.ok(seen.hits > 50 && seen.ruledOut > 50, JSON.stringify(seen));
  }),
);

test('the filter never rules out a text that a pattern matches', () => {
  const letters = fc.string({ unit: fc.constantFrom('a', 'A', 'b', 'ſ', 's', 'é', 'É', '𐐀', '𐐨'), maxLength: 6 });
  const { pattern } = fc.letrec((tie) => ({
    pattern: fc.array(tie('part'), { minLength: 1, maxLength: 3 }).map((parts) => parts.join('')),
    part: fc.oneof(
      { maxDepth: 2 },
      letters,
      letters,
      fc.constantFrom(
        '|',
        '.',
        '[ab]',
        '\\x61',
        '\\141',
        '\\u0062',
        '\\b',
        '\\1',
        'a?',
        'b*',
        'a{0}',
        'b{2}',
        'a{',
        '\\-',
      ),
      fc
        .tuple(
          fc.constantFrom('(', '(?:', '(?=', '(?!', '(?<!'),
          tie('pattern'),
          fc.constantFrom('', '', '?', '+', '{0,2}'),
        )
        .map(([open, inner, times]) => `${open}${inner})${open.length > 2 && open !== '(?:' ? '' : times}`),
    ),
  }));
  let matched = 0;
  fc.assert(
    fc.property(pattern, fc.array(fc.boolean()), letters, (typed, drops, extra) => {
      // The pattern's own letters, less some, often match it.
      const runs = typed.match(/[aAbſséÉ𐐀𐐨]+/gu) ?? [];
      const kept = runs.filter((_, at) => !drops[at]).join('');
      for (const text of [kept, kept.toUpperCase() + extra, extra + kept.toLowerCase()]) {
        if (!compilePattern(typed).regex.test(text)) continue;
        matched++;
        assert.ok(admits(text, typed), text);
      }
    }),
    { ...RUNS, numRuns: RUNS.numRuns * 10 },
  );
  assert.ok(matched > 1000, String(matched));
});

test('letters that a pattern takes as equal are equal to the filter', () => {
  const all = Array.from({ length: 0x1ffff }, (_, point) => String.fromCodePoint(point));
  const cased = all.filter((it) => /[\p{Changes_When_Casemapped}\p{Changes_When_Casefolded}]/u.test(it));
  const stable = cased.filter((letter) => letter === letter.normalize());
  const text = stable.join(' ');
  for (const letter of stable) {
    const others = ['gi', 'giu'].flatMap((flags) => text.match(new RegExp(letter, flags)));
    for (const other of new Set(others)) assert.ok(admits(`--${other}--`, `--${letter}--`), `${letter} and ${other}`);
  }
});

for (const [pattern, expected] of [
  ['zanzibar', false],
  ['zanzibar|timbuktu', false],
  ['zanzibar|RATE LIMIT', true],
  ['rate.*(zanzibar)+', false],
  ['rate(zanzibar)?', true],
  ['\\bzanzibar\\b', false],
  ['[z]a[n]z', true],
]) {
  test(`the filter of "a rate limit" ${expected ? 'admits' : 'rules out'} ${pattern}`, () =>
    assert.is(admits('a rate limit', pattern), expected));
}

test.run();
