// What a plan has to say about other machines.
import type { Inventory } from '../model/inventory.js';
import type { Notice } from '../model/plan.js';
import { idOf } from '../model/session.js';
import { notice } from '../report/notices/index.js';

/** For a profile that was copied here without the archive that belongs to it. */
export function leftBehindNotices({ profiles, sessions }: Inventory): Notice[] {
  const markers = profiles.flatMap(({ name, archivesElsewhere = [] }) =>
    archivesElsewhere.map((it) => ({ ...it, name })),
  );
  const here = new Set(markers.length === 0 ? [] : sessions.map(idOf));
  return markers.flatMap(({ name: profile, path, host, vault, ids }) => {
    const lacking = ids.filter((id) => !here.has(id)).length;
    const all = lacking + sessions.filter((session) => session.profile === profile).length;
    return lacking === 0 ? [] : notice('left-behind', { profile, lacking, all, host, vault, marker: path });
  });
}

export function otherWriterNotice({ root, marker: { otherWriter } }: Inventory['vault']): Notice | undefined {
  return otherWriter === undefined ? undefined : notice('vault-of-another', { path: root, host: otherWriter });
}

/** A host name can change, and this machine's backup would then stop without a word. */
export function hostlessNotices({ profiles, otherHosts }: Inventory): Notice[] {
  const hosts = otherHosts?.profiles.flatMap(({ host }) => host ?? []) ?? [];
  const hasOwn = profiles.some(({ host }) => host !== undefined);
  return hosts.length === 0 || hasOwn ? [] : [notice('no-profile-of-this-host', { hosts })];
}
