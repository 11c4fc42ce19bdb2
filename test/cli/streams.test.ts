import { spawnSync } from 'node:child_process';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLI, inHome } from '../support/home.js';

test(
  'a report for "-" goes to stdout, and not to a file of that name',
  inHome((home) => {
    home.session();
    assert.equal(JSON.parse(home.ok('doctor --only orphans --format json --output -')).findings, []);
    assert.match(home.ok('report --html -'), /^<!doctype html>.*<\/html>\n$/s);
    assert.not.ok(home.exists('-'));
  }),
);

test(
  'the older policy of a diff may come through a pipe',
  inHome((home) => {
    home.session();
    home.policy([]);
    const script = 'echo "rules: [{ name: all, action: retain }]" | "$@" apply --dry-run --against /dev/stdin';
    const { stdout, stderr } = spawnSync('/bin/sh', ['-c', script, 'sh', process.execPath, CLI], {
      env: home.env,
      encoding: 'utf8',
    });
    assert.match(stdout + stderr, 'No longer retained: 1 session');
  }),
);

test(
  'a usage error repeats no control character',
  inHome((home) => {
    for (const args of [['\x1b[2J'], ['doctor', '--format', '\x1b[2J']])
      assert.not.match(home.exits(2, args).stderr, '\x1b');
  }),
);

test.run();
