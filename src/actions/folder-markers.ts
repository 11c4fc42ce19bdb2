// The markers that say "this folder is really here" and "this profile is a backup", and the vault's labels.
import { DEFAULT_AGENT } from '../model/agents.js';
import type { ExportFolder, Inventory, Marker, Profile } from '../model/inventory.js';
import { folderOf } from '../model/paths.js';
import type { Draft } from '../model/plan.js';
import type { Guard, Step } from '../model/step.js';
import { PACK_FORMAT, parseRecordText, recordText } from '../model/stored/records.js';
import { newAction } from './new-action.js';

function markerSteps(marker: Marker, backup: boolean, { probes }: Inventory, noted = {}): Step[] {
  const { path, file, removable, recorded, recordPath, newHome, home } = marker;
  const steps: Step[] = [];
  if (newHome !== undefined || (file ? backup && !marker.backup : backup || removable)) {
    if (file) steps.push({ op: 'erase', path, text: probes.textAt(path) });
    steps.push({ op: 'write', path, text: recordText({ backup, home: newHome ?? home }) });
  }
  if (removable && !recorded)
    steps.push({ op: 'write', path: recordPath, text: recordText({ folder: folderOf(path), ...noted }) });
  return steps;
}

/** A disk can go between the plan and the action, and then its mount point must stay empty. */
export function presenceGuards({ removable, file, path }: Marker): Extract<Guard, { check: 'exists' }>[] {
  return removable ? [{ check: 'exists', path: file ? path : folderOf(path) }] : [];
}

function markAction(guards: Guard[], steps: Step[], reason: string, profile?: string): Draft | undefined {
  return steps.length === 0 ? undefined : newAction({ type: 'mark', reason, profile, steps, guards });
}

export function markProfile({ name, marker }: Profile, backup: boolean, inventory: Inventory): Draft | undefined {
  const reason = backup ? 'it is a backup, which general rules leave alone' : 'to tell it from an empty mount point';
  return markAction(presenceGuards(marker), markerSteps(marker, backup, inventory), reason, name);
}

export function markVault(inventory: Inventory): Draft | undefined {
  const { marker } = inventory.vault;
  return markAction(
    presenceGuards(marker),
    markerSteps(marker, false, inventory),
    'to tell the vault from an empty mount point',
  );
}

/** An export folder that is yet to be made has nothing to check. */
export function exportFolderGuards({ marker, exists }: ExportFolder): Guard[] {
  return exists ? presenceGuards(marker) : [];
}

export function markExportFolder(folder: ExportFolder, inventory: Inventory): Draft | undefined {
  const steps = markerSteps(folder.marker, false, inventory, { exports: true });
  return markAction(exportFolderGuards(folder), steps, 'to tell the export folder from an empty mount point');
}

/** Every release reads the label first. For a part with packs it has their format, so one that knows none stops there. */
export function labelVaultPart(
  { name, agent, path, vaultLabel }: Profile,
  { vault, probes }: Inventory,
  hasPacks = false,
): Draft | undefined {
  const text = recordText({
    ...(hasPacks && { format: PACK_FORMAT }),
    path,
    ...(agent !== DEFAULT_AGENT && { agent }),
  });
  if (vaultLabel.exists) {
    const earlier = hasPacks ? probes.textAt(vaultLabel.path) : undefined;
    if (earlier === undefined || parseRecordText(earlier, vaultLabel.path)?.format === PACK_FORMAT) return undefined;
    const steps: Step[] = [
      { op: 'erase', path: vaultLabel.path, text: earlier },
      { op: 'write', path: vaultLabel.path, text },
    ];
    return markAction(presenceGuards(vault.marker), steps, `to say that the vault has packs of ${name}`);
  }
  const damaged: Step[] = probes.treeAt(vaultLabel.path) ? [{ op: 'trash', path: vaultLabel.path }] : [];
  const steps: Step[] = [...damaged, { op: 'write', path: vaultLabel.path, text }];
  return markAction(presenceGuards(vault.marker), steps, `to name the profile ${name} in the vault`);
}
