import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { stringify } from 'yaml';
import { inHome } from '../../support/home.js';

const OLD = { name: 'old', action: 'prune', match: { olderThan: '30d' } };

test(
  'a forecast evaluates at another time, and can never be carried out',
  inHome((home) => {
    const session = home.session({ age: 10, orphan: true });
    home.open(session);
    home.policy([{ name: 'gone', action: 'prune', match: { missingFor: '60d' } }]);
    const verdictAt = (time) => home.json(['apply', '--dry-run', '--as-of', time]).sessions[0].verdict;
    assert.equal([verdictAt('+59d'), verdictAt('+61d')], ['keep', 'prune']);
    assert.match(home.exits(2, 'apply --as-of +90d').stderr, 'only with --dry-run');
    home.exits(2, 'apply --dry-run --as-of +90d --out plan.json');
    assert.ok(home.exists(session.path));
  }),
);

test(
  'a diff shows only the verdicts that change, lost protection first',
  inHome((home) => {
    const newlyPruned = home.session({ age: 40 });
    const exposed = home.session({ age: 100, project: 'code/<b>|client' });
    const sheltered = home.session({ age: 100, name: 'A secret title' });
    home.session({ age: 5 });
    const client = { name: 'client', action: 'retain', match: { project: exposed.cwd } };
    home.write('old.yaml', stringify({ rules: [{ ...OLD, match: { olderThan: '90d' } }, client] }));
    home.policy([OLD, { name: 'named', action: 'retain', match: { named: true } }]);

    const { changes } = home.json('apply --dry-run --against old.yaml');
    assert.equal(
      changes.map(({ id, kind }) => [id, kind]),
      [
        [exposed.id, 'lost-protection'],
        [newlyPruned.id, 'removed'],
        [sheltered.id, 'protected'],
      ],
    );
    assert.match(
      home.exits(4, 'apply --dry-run --against old.yaml --exit-code').stdout,
      /3 of 4 sessions[^]*retain \(client\) +→ +prune \(old\)/,
    );
    const markdown = home.ok('apply --dry-run --against old.yaml --markdown');
    assert.match(markdown, '### No longer retained: 1 session');
    assert.not.match(markdown, /<b>|\|client|secret/);
  }),
);

test(
  '--against counts a pack by the disk, as the plan does',
  inHome((home) => {
    home.session({ age: 100, prompts: ['word '.repeat(200_000)] });
    const pack = { name: 'pack', action: 'archive', compress: true };
    home.write('old.yaml', stringify({ rules: [pack] }));
    home.ok('apply --policy old.yaml');
    home.policy([pack, { ...OLD, match: { archived: true } }]);
    const [, size] = /prune 1 session, ([\d.]+ K?B)/.exec(home.ok('apply --dry-run'));
    assert.match(home.ok('apply --dry-run --against old.yaml'), `1 session, ${size}`);
  }),
);

test.run();
