/**
 * What an agent's file names and slots mean. This is all that actions and the planner know of an agent, so none of it
 * may touch the disk. No two agents have a name in common.
 */
export interface Naming {
  defaultProfileIn(home: string): string;
  /** The folders at the top of a profile that hold transcripts. The first is `Store.projects`. */
  transcriptFolders: readonly string[];
  /** Whether a file of that name has messages: a session's or a subagent's, also after it was renamed. */
  isTranscript(name: string): boolean;
  /** Whether it is the name of one of the session's own transcripts, as the client would find it. */
  isTranscriptOf(name: string, id: string): boolean;
  /** A slot for a transcript whose place is not known, as far as the name that it has now tells. */
  transcriptSlot(id: string, name?: string): string;
  /** The ids in a transcript's name by which a fork may need it. Left out if every fork stands alone. */
  partsIn?(name: string): string[];
  /** Whether it is a small record of state that the client rewrites or deletes as it works. */
  isVolatile?(path: string): boolean;
  /** Whether a file or folder in that slot may be taken from another machine as the session's own. Left out, none may. */
  isPortable?: (slot: string, id: string) => boolean;
  /** Whether what is in that slot belongs to its machine, so that nothing is lost when it stays there. */
  isLocal?(slot: string): boolean;
  /** Left out for an agent that does not file its sessions by project. */
  projects?: {
    folderFor(directory: string): string;
    /** For a worktree that the client made: its repository. Any other path stays as it is. */
    withoutWorktree(path: string): string;
    memorySlot: string;
  };
  /** Markdown files that several sessions may own, by a slug that their transcripts record. */
  plans?: {
    folder: string;
    slotOf(id: string, slug: string): string;
    slugOf(path: string): string | undefined;
  };
  /** Files in which the client saves a tool's output. A fork may point to those of its parent. */
  toolResults?: {
    /** The part of a pointer between the owner's id and the file's name. */
    infix: string;
    pointerTo(path: string): string | undefined;
  };
  /** Background jobs, which are named after the start of an id. */
  jobs?: {
    isSlot(slot: string): boolean;
    idOf(path: string): string | undefined;
  };
}
