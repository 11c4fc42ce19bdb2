import { EXIT, UserError } from '../model/errors.js';
import { shellQuote } from '../model/paths.js';
import { quoted, text } from '../model/wording/text.js';
import { commandOf, type Job, TICK_MINUTES } from './job.js';
import { ask, demand, type Host, type Scheduler } from './scheduler.js';

/** A comment to the shell, by which the line is found again. */
const MARK = ' # sessionctl schedule';
/** Vixie cron and its heirs refuse a longer command, or cut it short. */
const LONGEST_COMMAND = 990;

/** cron ends a command at a bare `%`, and crons differ on `\\`. So an empty string follows each backslash of a word. */
function quote(word: string): string {
  const parts = word.split('\\').map((part) => shellQuote(part));
  return parts.join(String.raw`'\'`).replaceAll('%', '\\%');
}

function lineFor(job: Job): string {
  const variables = Object.entries(job.env).map(([name, value]) => `${name}=${quote(value)}`);
  const command = [...variables, ...commandOf(job).map(quote)].join(' ') + MARK;
  if (Buffer.byteLength(command) > LONGEST_COMMAND)
    throw new UserError(
      text`the paths are too long for a crontab line of ${LONGEST_COMMAND} bytes: use another scheduler, or ${quoted('daemon')}`,
    );
  return `*/${TICK_MINUTES} * * * * ${command}\n`;
}

function wordsIn(line: string): string[] {
  const words = line.replaceAll('\\%', '%').match(/(?:'[^']*'|\\.|[^\s'\\])+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|\\(.)/g, '$1$2'));
}

/** With their line ends, and in latin1, so that other lines keep their bytes in any encoding. */
function readLines(host: Host): string[] {
  const { ok, isMissing, stdout, complaint } = ask(['crontab', '-l'], host);
  if (ok) return stdout.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];
  // To take any other failure for an empty crontab would wipe the real one.
  if (isMissing || /no crontab for|can't open '[^']*': No such file/i.test(complaint)) return [];
  throw new UserError(complaint, EXIT.failed);
}

function writeLines(lines: readonly string[], host: Host): void {
  const ended = lines.map((line) => (line.endsWith('\n') ? line : `${line}\n`));
  demand(['crontab', '-'], host, Buffer.from(ended.join(''), 'latin1'));
}

const isOurs = (line: string): boolean => line.trimEnd().endsWith(MARK);

export const crontab: Scheduler = {
  name: 'cron',
  isAvailable: (host) => !ask(['crontab', '-l'], host).isMissing,
  render: (job) => [{ path: null, text: lineFor(job) }],
  install(job, host) {
    const lines = readLines(host);
    const at = lines.findIndex(isOurs);
    const others = lines.filter((line) => !isOurs(line));
    writeLines(others.toSpliced(at < 0 ? others.length : at, 0, Buffer.from(lineFor(job)).toString('latin1')), host);
  },
  find(host) {
    const line = readLines(host).find(isOurs);
    if (line === undefined) return undefined;
    return { words: wordsIn(Buffer.from(line, 'latin1').toString()), active: !line.trimStart().startsWith('#') };
  },
  uninstall(host) {
    const others = readLines(host).filter((line) => !isOurs(line));
    writeLines(others, host);
  },
};
