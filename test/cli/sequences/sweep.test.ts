// What looks like a trace, and is all that is left of a session.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { uuidOf } from '../../support/transcripts.js';

test(
  'a transcript that its owner saved in a folder of their own is no trace',
  inHome((home) => {
    const id = uuidOf('gone');
    const saved = [
      `transcript-backups/${id}.jsonl`,
      `saved/${id}.jsonl.gz`,
      `kept/${id}/${id}.jsonl`,
      `backups/${id}.jsonl`,
      `projects/-app/${id}.old.jsonl`,
    ].map((path) => home.write(`.claude/${path}`, 'the conversation', 60));
    const trace = home.write(`.claude/file-history/${id}/abc@v1`, 'a checkpoint', 60);
    home.policy([{ name: 'leftovers', action: 'sweep', what: ['traces', 'caches'] }]);
    home.ok('apply');
    home.ok('prune --traces --yes');
    assert.equal(saved.filter(home.exists), saved);
    assert.not.ok(home.exists(trace));
  }),
);

test.run();
