// A slot is a file's path from the root of any store. In it, `*` stands for the session's project folder.
import type { Store } from './inventory.js';

export const PROJECTS = 'projects';
/** How the slots of a session's own project folder start. */
export const IN_PROJECT = 'projects/*/';

export const isInProjects = (slot: string): boolean => slot.startsWith('projects/');
/** A leftover's slot spells out its project folder. This is its slot once a session in that folder owns it. */
export const ownedSlot = (slot: string, folder: string): string => slot.replace(`projects/${folder}/`, IN_PROJECT);
/** The name of the project folder that a leftover's slot spells out. */
export const projectFolderIn = (slot: string): string | undefined => /^projects\/([^/]+)\//.exec(slot)?.[1];

/** The name under which a handoff leaves a transcript, which the client then does not list. */
export const retiredPathOf = (transcript: string): string => `${transcript}.bak`;
export const isRetiredPath = (path: string): boolean => path.endsWith('.bak');

/** A store in which each slot is where it says. The disk is not asked anything. */
export function plainStore(root: string, projects = `${root}/${PROJECTS}`): Store {
  return {
    root,
    projects,
    device: -1,
    locate(slot, folder) {
      if (slot.startsWith(IN_PROJECT)) return `${projects}/${folder}/${slot.slice(IN_PROJECT.length)}`;
      return isInProjects(slot) ? projects + slot.slice(PROJECTS.length) : `${root}/${slot}`;
    },
    isLinked: () => false,
  };
}
