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

/** The policy without the rules whose `when` names other machines. */
export function policyFor(machine: Machine, policy: Policy): Policy {
  return { ...policy, rules: policy.rules.filter((rule) => appliesOn(machine, rule)) };
}

function appliesOn({ host, localHost, os }: Machine, { when, action }: Rule): boolean {
  if (when?.os && !when.os.includes(os)) return false;
  if (!when?.host) return true;
  // A laptop's domain changes with the network that it is on.
  const names = host === undefined ? [] : [host, withoutDomain(host)];
  if (localHost !== undefined) names.push(localHost, `${localHost}.local`);
  // The same name under another domain may be another machine. That is close enough only for a rule that protects.
  const perhaps = action === 'retain' ? when.host.map(withoutDomain).filter((name) => /^[\w-]+$/.test(name)) : [];
  return [...when.host, ...perhaps].some((pattern) => names.some(globTest(pattern, { nocase: true, nonegate: true })));
}

function withoutDomain(host: string): string {
  return host.replace(/\..*/, '');
}
