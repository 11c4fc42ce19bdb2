export interface Message {
  /** `agent` is a message from another agent, such as a teammate. */
  role: 'user' | 'assistant' | 'agent' | 'plan' | 'summary' | 'tool-call' | 'tool-result';
  time: string | null;
  /** For a tool call: the tool's name. */
  tool?: string;
  /** For another agent's message, and for a reply that is not Claude's: the name of its writer. */
  from?: string;
  /** A rewind has left it behind, so the model no longer sees it. */
  abandoned?: true;
  /** With `--find`: how many messages were left out before this one. */
  skipped?: number;
  text: string;
}

/** `sessionctl show --json` */
export interface ShowOutput {
  id: string;
  profile: string;
  project: string | null;
  title: string | null;
  source: 'profile' | 'vault' | 'trash' | 'conflict';
  messages: Message[];
}
