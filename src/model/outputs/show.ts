export interface Message {
  role: 'user' | 'assistant' | 'summary' | 'tool-call' | 'tool-result';
  time: string | null;
  /** For a tool call: the tool's name. */
  tool?: string;
  text: string;
}

/** `sessionctl show --json` */
export interface ShowOutput {
  id: string;
  profile: string;
  project: string | null;
  title: string | null;
  source: 'profile' | 'vault' | 'trash';
  messages: Message[];
}
