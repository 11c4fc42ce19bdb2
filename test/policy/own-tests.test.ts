import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { inHome, ROOT } from '../support/home.js';

const RULES = `
rules:
  - { name: newest, action: retain, last: 1, per: project, match: { project: ~/busy } }
  - { name: releases, action: retain, match: [{ branch: "release/*" }, { title: "*keep*" }, { id: "abc" }] }
  - { name: laptop, action: retain, when: { host: "laptop*" } }
  - { name: copy, action: handoff, to: backup, mode: copy, match: { turns: { min: 10 } } }
  - { name: big, action: archive, match: { size: { min: 1GB } } }
  - { name: saved, action: prune, match: { olderThan: 90d, backedUpIn: backup } }
  - { name: secret, action: prune, match: { containsSecret: true } }
  - { name: attic, action: prune, match: { archived: true, missingFor: 1y } }
tests:
`;

test(
  'a test can describe any fact that a matcher reads',
  inHome((home) => {
    home.policy(`${RULES}
  - { name: ranks, sessions: [{ project: ~/busy, age: 9d }, { project: ~/busy, age: 2d }], expect: [keep, retain] }
  - { name: texts, sessions: [{ branch: release/1 }, { title: Please KEEP }, { id: "abc1" }], expect: { rule: releases } }
  - { name: host, host: laptop-2.local, session: { containsSecret: true }, expect: retain }
  - { name: no host, session: { containsSecret: true }, expect: { verdict: prune, rule: secret } }
  - { name: copied then pruned, session: { turns: 10, age: 1y }, expect: { verdict: prune, copiedTo: backup } }
  - { name: copied before, session: { age: 1y, backedUpIn: backup }, expect: { verdict: prune, copiedTo: [] } }
  - { name: the backup stays, session: { age: 1y, profile: backup, containsSecret: true }, expect: keep }
  - { name: size, session: { size: 2GB }, expect: archive }
  - { name: archived, session: { archived: true, missingFor: 2y }, expect: prune }
  - { name: held, sessions: [{ live: true }, { origin: desktop }, { age: 5min }], expect: held }
`);
    assert.match(home.ok('test'), /\n10 passed, 0 failed\n$/);
    assert.equal(readdirSync(home.dir), ['.config', 'tmp']);
  }),
);

test(
  'a failing test says where it is, and what came out instead',
  inHome((home) => {
    home.policy(
      `${RULES}  - { name: wrong, sessions: [{ turns: 12 }, { size: 2GB }], expect: { verdict: keep, copiedTo: backup } }\n`,
    );
    const { stdout } = home.exits(1, 'test');
    assert.match(
      stdout,
      'policies.yaml:12: session 2: expected keep, copied to backup, but got archive by "big", copied to no profile',
    );
    assert.equal(home.json('test', { code: 1 }).failed, 1);
  }),
);

for (const file of [...readdirSync(`${ROOT}/presets`).map((name) => `presets/${name}`), 'policies.example.yaml']) {
  test(
    `${file} passes its own tests`,
    inHome((home) => {
      assert.ok(home.json(['test', `${ROOT}/${file}`]).passed > 0);
    }),
  );
}

for (const name of readdirSync(`${ROOT}/presets`)) {
  test(
    `presets/${name} has a rule for every old session, since Claude Code no longer expires any`,
    inHome((home) => {
      const kinds = [{}, { origin: 'headless' }, { turns: 0 }, { orphaned: true }, { missingFor: '1y' }];
      const sessions = kinds.flatMap((kind) => Array.from({ length: 25 }, () => ({ ...kind, age: '31d' })));
      const tests = [{ name: 'would pile up', sessions, expect: 'keep' }];
      home.policy({ ...parse(readFileSync(`${ROOT}/presets/${name}`, 'utf8')), tests });
      assert.is(home.exits(1, 'test').stdout.match(/expected keep/g).length, sessions.length);
    }),
  );
}

test(
  'a test may give each session its host, say "none" outright, and call macOS darwin',
  inHome((home) => {
    const rules = RULES.replace('tests:', '  - { name: mac, action: retain, when: { os: [darwin] } }\ntests:');
    home.policy(`${rules}
  - { name: hosts, host: desk, sessions: [{ host: laptop }, {}], expect: [{ rule: laptop }, keep] }
  - { name: none, session: { age: 1y, backedUpIn: [] }, expect: { verdict: keep, rule: null } }
  - { name: mac, os: macos, session: {}, expect: { rule: mac } }
  - { name: darwin, os: darwin, session: {}, expect: { rule: mac } }
  - { name: wrong, session: { size: 2GB }, expect: { rule: null } }
`);
    const { stdout } = home.exits(1, 'test');
    assert.match(stdout, 'expected a verdict by no rule, but got archive by "big"');
    assert.match(stdout, '4 passed, 1 failed');
  }),
);

test.run();
