import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { originalOfConflict } from '../../src/model/foreign-names.js';
import { uuidOf } from '../support/transcripts.js';

const ID = uuidOf('conflict');

const ORIGINALS = {
  '.sync-conflict-20300101-120000-ABCDEFG.jsonl': '.jsonl',
  '.tar.sync-conflict-20300101-120000-ABCDEFG.br': '.tar.br',
  " (Pat's mac.local conflicted copy 2030-01-01).jsonl": '.jsonl',
  ' (conflicted copy).tar.br': '.tar.br',
  '_conflict-20300101-120000.jsonl': '.jsonl',
  '.jsonl.conflict1': '.jsonl',
  ' (1).jsonl': '.jsonl',
  ' 2.jsonl': '.jsonl',
  ' 2 (1).jsonl': '.jsonl',
  '.tar 2.br': '.tar.br',
  '.jsonl': undefined,
  '.jsonl.bak': undefined,
  '.orphaned-12.jsonl': undefined,
  '-next.jsonl': undefined,
};
for (const [ending, original] of Object.entries(ORIGINALS))
  test(`ID${ending}`, () => assert.is(originalOfConflict(ID + ending), original && ID + original));

test('a file that names no session is no conflict copy', () => assert.is(originalOfConflict('notes 2.md'), undefined));

test.run();
