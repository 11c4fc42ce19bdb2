// Which folder of the vault belongs to which profile.
import { readdirSync } from 'node:fs';
import { type AgentName, DEFAULT_AGENT } from '../../model/agents.js';
import { unlessMissing } from '../../model/errors.js';
import type { Store } from '../../model/inventory.js';
import { plainStore, PROJECTS } from '../../model/slots.js';
import { inTodaysHome } from '../../model/stored/former-homes.js';
import { type Candidate, freeName } from '../../agents/listing.js';
import { deviceOf, realPathOf } from '../../system/trees.js';
import { readRecord } from '../markers.js';
import { LABEL_FILE } from './slots.js';

/** A profile's folder in the vault. Its label names the profile by path, so that renaming a profile loses nothing. */
interface Part {
  name: string;
  labelled: string | undefined;
  agent: AgentName | undefined;
}

export function partsIn(vault: string, home: string, formerHomes: readonly string[]): Part[] {
  const entries = unlessMissing(() => readdirSync(vault, { withFileTypes: true })) ?? [];
  return entries
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => {
      const label = readRecord('label', `${vault}/${name}/${LABEL_FILE}`);
      const agent = label && (label.agent ?? DEFAULT_AGENT);
      return { name, agent, labelled: label && inTodaysHome(label.path, formerHomes, home) };
    });
}

export function openPart(path: string): Store {
  const root = realPathOf(path);
  const store = plainStore(root, realPathOf(`${root}/${PROJECTS}`));
  return { ...store, device: deviceOf(store.projects) };
}

/** Gives each profile its part: by label, else by name, else a new one. A labelled part left over is a profile too. */
export function matchParts(candidates: readonly Candidate[], parts: readonly Part[]): [Candidate, Part][] {
  const free = new Set(parts);
  const taken = [...parts];
  const claim = (fits: (part: Part) => boolean): Part | undefined => {
    const part = [...free].find(fits);
    if (part) free.delete(part);
    return part;
  };
  const byLabel = candidates.map(({ path, agent }) => claim((part) => part.labelled === path && part.agent === agent));
  const matched = candidates.map((candidate, at): [Candidate, Part] => {
    // Two values of CLAUDE_CONFIG_DIR may well end in the same name.
    const byName = (part: Part): boolean =>
      part.name === candidate.name &&
      (part.agent ?? candidate.agent) === candidate.agent &&
      (candidate.source !== 'environment' || part.labelled === undefined);
    const part = byLabel[at] ??
      claim(byName) ?? { name: freeName(candidate.name, taken), labelled: undefined, agent: undefined };
    taken.push(part);
    return [candidate, part];
  });
  for (const part of free) {
    const name = freeName(
      part.name,
      matched.map(([candidate]) => candidate),
    );
    if (part.labelled !== undefined)
      matched.push([{ name, path: part.labelled, agent: part.agent ?? DEFAULT_AGENT, source: 'vault' }, part]);
  }
  return matched;
}
