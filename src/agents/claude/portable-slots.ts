// The slots that a session from another machine may fill. The client runs what is in `session-env/`, so that is none.
import { UUID } from '../../model/ids.js';

/** The group is the id. */
const OWN = [
  `projects/\\*/(${UUID})(?:/.+|\\.jsonl(?:\\.(?:bak|kept-|superseded-)[^/]*)?|\\.orphaned-[^/]+\\.jsonl)?`,
  `(?:file-history|tasks|uploads|dev-mods)/(${UUID})(?:/.+)?`,
  `debug/(${UUID})\\.txt`,
  `todos/(${UUID})(?:-agent-[^/]+)?\\.json`,
  `plans/(${UUID})\\.[\\w-]+\\.md`,
].map((pattern) => new RegExp(`^${pattern}$`, 's'));

/** An old-style subagent's transcript, and a plan as a profile names it. */
const WITHOUT_ID = /^(?:projects\/\*\/agent-[\w-]+\.jsonl|plans\/[\w-]+\.md)$/;

export function isPortable(slot: string, id: string): boolean {
  return OWN.some((pattern) => pattern.exec(slot)?.[1] === id) || WITHOUT_ID.test(slot);
}
