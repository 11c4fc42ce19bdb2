/** What a trace held, by the folder that it is in. */
export const TRACE_CONTENTS: Partial<Record<string, string>> = {
  'file-history': 'earlier versions of edited files',
  'session-env': 'shell environments',
  projects: 'tool results and subagent transcripts',
  tasks: 'task lists',
  todos: 'task lists',
  jobs: 'the state of background jobs',
  debug: 'debug logs',
};
