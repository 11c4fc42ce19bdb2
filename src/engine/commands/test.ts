import { unique } from '../../model/collections.js';
import type { TestOutput, TestResult } from '../../model/outputs/test.js';
import type { Decision } from '../../model/plan.js';
import type { Expected, Policy, PolicyTest } from '../../model/policy.js';
import { decide } from '../../planner/plan.js';
import { policyFor } from '../../policy/machine-filter.js';
import { requirePolicyFile } from '../context.js';
import { describedInventory } from '../test-inventory.js';

/** Any fixed time will do, since a test gives only ages. */
const NOW = Date.UTC(2030, 0, 1);

/** Looks at no store and no clock, so it gives the same result on every machine. */
export function runPolicyTests(policy: Policy): TestOutput {
  requirePolicyFile(policy);
  const tests = policy.tests.map((test) => runTest(test, policy));
  const passed = tests.filter((test) => test.passed).length;
  return { tests, passed, failed: tests.length - passed };
}

function runTest({ name, at: { file, line }, os, sessions }: PolicyTest, policy: Policy): TestResult {
  const decideOn = (host: string | undefined): Decision[] => {
    const local = policyFor({ host, os }, policy);
    return decide(local, describedInventory(sessions, local, NOW), NOW);
  };
  const byHost = new Map(unique(sessions.map(({ host }) => host)).map((host) => [host, decideOn(host)]));
  const failures = sessions.flatMap(({ expect, host }, at) => {
    const decision = byHost.get(host)?.[at];
    if (!expect || !decision || meets(decision, expect)) return [];
    const { verdict, rule, reason, copiedTo, exportedTo } = decision;
    const exported = expect.exported === undefined ? undefined : exportedTo.length > 0;
    const got = describe({ verdict, rule: rule ?? undefined, copiedTo: expect.copiedTo && [...copiedTo], exported });
    return `${sessions.length > 1 ? `session ${at + 1}: ` : ''}expected ${describe(expect)}, but got ${got} (${reason})`;
  });
  return { name, file, line, passed: failures.length === 0, failures };
}

function meets(decision: Decision, { verdict = decision.verdict, rule, copiedTo, exported }: Expected): boolean {
  const sorted = (names: readonly string[]): string => JSON.stringify([...new Set(names)].sort());
  return (
    verdict === decision.verdict &&
    (rule === undefined || rule === decision.rule) &&
    (exported === undefined || exported === decision.exportedTo.length > 0) &&
    (!copiedTo || sorted(copiedTo) === sorted(decision.copiedTo))
  );
}

function describe({
  verdict = 'a verdict',
  rule,
  copiedTo,
  exported,
}: Omit<Expected, 'verdict'> & { verdict?: string }): string {
  const copies = copiedTo ? `, copied to ${copiedTo.join(' and ') || 'no profile'}` : '';
  const credit = rule === undefined ? '' : ` by ${rule === null ? 'no rule' : `"${rule}"`}`;
  const written = exported === undefined ? '' : `, ${exported ? '' : 'not '}exported`;
  return verdict + credit + copies + written;
}
