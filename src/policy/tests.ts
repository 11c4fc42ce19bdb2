import { DEFAULT_AGENT, USUAL_PROFILES } from '../model/agents.js';
import { isRecord, listOf } from '../model/collections.js';
import type { Expected, PolicyTest, TestSession } from '../model/policy.js';
import type { DescribedSession, Expectation, TestFile } from '../model/policy-file.js';
import { count, DAY } from '../model/units.js';
import { asIs, type Field } from './field.js';
import { parseDuration, parseSize } from './quantities.js';
import { parseIdPrefix } from './selectors.js';
import { parseSystem } from './machine-filter.js';

export function readTest(test: Field<TestFile>): PolicyTest {
  const [one, several, expect] = [test.get('session'), test.get('sessions'), test.get('expect')];
  if ((one.raw === undefined) === (several.raw === undefined))
    test.report('a test needs either "session" or "sessions"');
  const described = [...one.entries(), ...several.entries()];
  const expected = expect.readList(toExpected) ?? [];
  const isOneEach = Array.isArray(expect.value);
  if (isOneEach && expected.length !== described.length) {
    expect.report(`there are ${count(expected.length, 'expectation')} for ${count(described.length, 'session')}`);
  }
  if (expect.raw === undefined && described.every((session) => session.get('expect').raw === undefined)) {
    test.report('this test checks nothing: add "expect"');
  }
  return {
    name: test.get('name').value ?? '',
    at: test.location,
    os: test.get('os').read(parseSystem) ?? 'linux',
    sessions: described.map((session, at) =>
      readSession(session, expected[isOneEach ? at : 0], test.get('host').value),
    ),
  };
}

function toExpected(expectation: Expectation): Expected {
  if (!isRecord(expectation)) return { verdict: expectation as Expected['verdict'] };
  const { copiedTo, ...rest } = expectation as Exclude<Expectation, string>;
  return copiedTo === undefined ? rest : { ...rest, copiedTo: listOf(copiedTo) };
}

function readSession(
  session: Field<DescribedSession>,
  expected: Expected | undefined,
  host: string | undefined,
): TestSession {
  const missingFor = session.get('missingFor').read(parseDuration);
  const agent = session.get('agent').value ?? DEFAULT_AGENT;
  return {
    agent,
    host: session.get('host').value ?? host,
    id: session.get('id').read(parseIdPrefix),
    project: session.get('project').read(session.absolute)?.normalize('NFC'),
    profile: session.get('profile').value ?? USUAL_PROFILES[agent],
    age: session.get('age').read(parseDuration) ?? DAY,
    orphaned: session.get('orphaned').value ?? missingFor !== undefined,
    missingFor,
    named: session.get('named').value ?? false,
    title: session.get('title').value,
    branch: session.get('branch').value,
    turns: session.get('turns').value ?? 1,
    size: session.get('size').read(parseSize) ?? 100_000,
    origin: session.get('origin').value ?? 'cli',
    archived: session.get('archived').value ?? false,
    backedUpIn: session.get('backedUpIn').readList(asIs) ?? [],
    containsSecret: session.get('containsSecret').value ?? false,
    live: session.get('live').value ?? false,
    expect: session.get('expect').read(toExpected) ?? expected,
  };
}
