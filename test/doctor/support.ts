import * as assert from 'uvu/assert';

export const RETAIN = { name: 'all', action: 'retain' };
export const COPY = { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' };
export const PRUNE = { name: 'old', action: 'prune', match: { olderThan: '30d' } };

export const findings = (home, check, options) => home.json(`doctor --only ${check} --fail-on never`, options).findings;

export function quiet(home, check, options) {
  assert.equal(findings(home, check, options), []);
}

/** The check's one finding. */
export function finds(home, check, level, words, options) {
  const found = findings(home, check, options);
  assert.equal(
    found.map((finding) => [finding.check, finding.level]),
    [[check, level]],
    JSON.stringify(found),
  );
  assert.match(found[0].message, words);
  assert.ok(found[0].fix);
  return found[0];
}
