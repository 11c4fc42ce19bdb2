import { constants } from 'node:os';
import type { Command } from 'commander';
import { prepareResume, requireClient, type ResumeOptions } from '../../engine/commands/resume.js';
import type { AgentName } from '../../model/agents.js';
import type { ListedSession } from '../../model/command-results.js';
import { EXIT, UserError } from '../../model/errors.js';
import { isHit } from '../../model/found.js';
import { changeOutput, noticeLines, setbackLines } from '../../report/change.js';
import { resumeCommand } from '../../report/handoff.js';
import { broughtBackLines } from '../../report/resume.js';
import { sessionTable } from '../../report/session-tables.js';
import { runInForeground } from '../../system/programs.js';
import type { Cli } from '../cli.js';
import { exitCodeOf } from '../finish.js';
import { collect, copyOption, jsonOption } from '../options.js';
import { parseSelection } from '../pick-rows.js';
import type { Terminal } from '../terminal.js';

type Flags = Pick<ResumeOptions, 'grep' | 'find' | 'profile' | 'copy' | 'here' | 'force'> & {
  print?: boolean;
  json?: boolean;
};

const MOST_OFFERED = 20;
/** A shell reports a death by signal as this plus the signal's number. */
const BY_SIGNAL = 128;

export const examples = [
  'resume 3f2a9c1b',
  'resume --find rate limit',
  'resume "Release plan" --print -- --model opus',
];

export function define(command: Command, cli: Cli): void {
  command
    .usage('[options] [session] [-- arguments for claude]')
    .argument('[session]', "an id, the start of one, or a name; else choose among the folder's")
    .allowExcessArguments()
    .option('--find <words...>', 'offer the sessions that "find" gives for these words')
    .option('-g, --grep <pattern>', 'a session whose conversation matches; twice means both', collect)
    .option('-p, --profile <name>', 'resume in this profile; a named session is copied there if need be')
    .addOption(copyOption())
    .option('--here', "start in the current folder, not in the session's own")
    .option('-f, --force', 'set aside a transcript that is in the way, and resume a session that is open')
    .option('--print', 'bring it back, and print the command that starts the client')
    .addOption(jsonOption().implies({ print: true }))
    .action((_, flags: Flags) => run(operandsOf(command.args, process.argv), flags, cli));
}

type Operands = Pick<ResumeOptions, 'session' | 'clientArgs'>;

/** Commander joins what comes after `--` to the other operands. */
function operandsOf(operands: readonly string[], argv: readonly string[]): Operands {
  const clientArgs = argv.includes('--') ? argv.slice(argv.indexOf('--') + 1) : [];
  const [session, ...excess] = operands.slice(0, operands.length - clientArgs.length);
  if (excess.length > 0)
    throw new UserError('name one session. Quote a name with spaces, and put arguments for the client after --');
  return { session, clientArgs };
}

async function run(operands: Operands, flags: Flags, cli: Cli): Promise<void> {
  const { terminal } = cli;
  let program: string | undefined;
  const context = cli.stoppable();
  const options = {
    ...flags,
    ...operands,
    dir: cli.path('.'),
    onChosen(agent: AgentName) {
      if (!flags.print) program = requireClient(agent, cli.env.PATH);
    },
    pick: (rows: ListedSession[]) => pickOne(rows, terminal),
  };
  const { ready, ...changed } = await prepareResume(context, options);
  const style = terminal.errorStyle;
  const resume = ready && resumeCommand(ready);
  if (flags.json) terminal.printJson({ ...changeOutput(changed), resume });
  else terminal.warn([...broughtBackLines(changed), ...noticeLines(changed, style)]);
  terminal.warn(setbackLines(changed, style));

  if (!ready || context.signal?.aborted) {
    terminal.warn(['Nothing was resumed.']);
    cli.exitCode = exitCodeOf(changed) || EXIT.failed;
  } else if (program !== undefined) {
    endAs(await runInForeground(program, { ...ready, env: { ...cli.env, ...ready.env } }), cli);
  } else if (!flags.json) terminal.print([resume ?? '']);
}

async function pickOne(found: readonly ListedSession[], terminal: Terminal): Promise<ListedSession | undefined> {
  const rows = found.slice(0, MOST_OFFERED);
  const profiles = new Set(rows.map(({ session }) => session.profile)).size > 1;
  const folders = new Set(rows.map(({ session }) => session.project)).size > 1;
  terminal.warn([
    ...(rows.every(isHit)
      ? [...(await import('../../report/find.js')).hitLines(rows, terminal.errorStyle), '']
      : sessionTable(rows, { profiles, folders, sizes: false }, terminal.errorStyle)),
    ...(found.length > rows.length ? [`The newest ${rows.length} of ${found.length}; --find finds the others.`] : []),
  ]);
  if (!terminal.isInteractive) throw new UserError('there is no terminal to choose on: name one session by its id');
  return terminal.askUntilValid(
    () => terminal.ask('Resume which? (a number; Enter for none) '),
    (answer) => {
      const [at, ...more] = parseSelection(answer, rows.length);
      if (more.length > 0) throw new UserError('give one number');
      return at === undefined ? undefined : rows[at];
    },
  );
}

/** Ends as the client did, so that a shell's loop stops at a Ctrl-C. */
function endAs(end: number | NodeJS.Signals, cli: Cli): void {
  cli.exitCode = typeof end === 'number' ? end : BY_SIGNAL + constants.signals[end];
  if (end !== 'SIGINT' && end !== 'SIGTERM' && end !== 'SIGHUP') return;
  process.removeAllListeners(end);
  process.kill(process.pid, end);
}
