import { globTest } from '../model/glob.js';
import type { OperatingSystem } from '../model/places.js';
import type { Policy, Rule } from '../model/policy.js';
import type { SystemName } from '../model/policy-file.js';

export interface Machine {
  host: string | undefined;
  localHost?: string;
  os: OperatingSystem;
}

export function parseSystem(name: SystemName): OperatingSystem {
  return name === 'darwin' ? 'macos' : name;
}

/** The policy without the rules whose `when` names other machines, or that write to another machine's profile. */
export function policyFor(machine: Machine, policy: Policy): Policy {
  const otherHosts = new Set(
    [...policy.profileOptions].flatMap(([name, { host }]) =>
      host === undefined || isNamed(machine, [host]) ? [] : name,
    ),
  );
  const rules = policy.rules.filter(
    (rule) => appliesOn(machine, rule) && !(rule.action === 'handoff' && otherHosts.has(rule.to)),
  );
  return { ...policy, rules, otherHosts };
}

function appliesOn(machine: Machine, { when, action }: Rule): boolean {
  if (when?.os && !when.os.includes(machine.os)) return false;
  if (!when?.host) return true;
  // The same name under another domain may be another machine. That is close enough only for a rule that protects.
  const perhaps = action === 'retain' ? when.host.map(withoutDomain).filter((name) => /^[\w-]+$/.test(name)) : [];
  return isNamed(machine, [...when.host, ...perhaps]);
}

function isNamed({ host, localHost }: Machine, patterns: readonly string[]): boolean {
  // A laptop's domain changes with the network that it is on.
  const names = host === undefined ? [] : [host, withoutDomain(host)];
  if (localHost !== undefined) names.push(localHost, `${localHost}.local`);
  return patterns.some((pattern) => names.some(globTest(pattern, { nocase: true, nonegate: true })));
}

function withoutDomain(host: string): string {
  return host.replace(/\..*/, '');
}
