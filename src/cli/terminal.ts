// Results go to stdout; progress, questions and errors to stderr.
import { once } from 'node:events';
import { isatty } from 'node:tty';
import picocolors from 'picocolors';
import { EXIT, UserError } from '../model/errors.js';
import type { Environment } from '../model/places.js';
import type { Progress } from '../model/stored/saved-state.js';
import { formatBytes } from '../model/units.js';
import { jsonPieces } from '../report/json-pieces.js';
import { clean, type Style } from '../report/style.js';

const QUIET_START = 300;
const REDRAW = 80;
/** Wide enough for whole ids, which is what a script wants. */
const PIPE_WIDTH = 160;

export class Terminal {
  private shownAt = 0;
  private isProgressShown = false;
  private isClosed = false;

  constructor(
    private readonly env: Environment,
    private readonly home: string,
    private readonly program: () => string,
  ) {
    // A reader that closes the pipe early, as `head` does, must not end a run half-way.
    process.stdout.on('error', (error: NodeJS.ErrnoException) => {
      this.isClosed = true;
      if (error.code === 'EPIPE') return;
      this.warn([`sessionctl: the output could not be written: ${error.message}`]);
      process.once('exit', () => (process.exitCode ||= EXIT.failed));
    });
    process.stderr.on('error', () => undefined);
  }

  get style(): Style {
    return this.styleOf(process.stdout);
  }

  get errorStyle(): Style {
    return this.styleOf(process.stderr);
  }

  get isInteractive(): boolean {
    return process.stdin.isTTY;
  }

  print(lines: readonly string[]): void {
    this.clearProgress();
    if (lines.length > 0 && !this.isClosed) process.stdout.write(`${lines.join('\n')}\n`);
  }

  printJson(value: unknown): void {
    this.clearProgress();
    for (const piece of jsonPieces(value)) if (!this.isClosed) process.stdout.write(piece);
    this.print(['']);
  }

  /** Prints a command's result as JSON, or in words. */
  show<T>({ json }: { json?: boolean }, result: T, linesOf: (result: T, style: Style) => readonly string[]): void {
    if (json) this.printJson(result);
    else this.print(linesOf(result, this.style));
  }

  /** Waits for a slow reader, so that long output does not pile up in memory. */
  async stream(pieces: Iterable<string>): Promise<void> {
    this.clearProgress();
    for (const piece of pieces) {
      if (!process.stdout.write(piece)) await once(process.stdout, 'drain').catch(() => undefined);
      if (this.isClosed) return;
    }
  }

  warn(lines: readonly string[]): void {
    this.clearProgress();
    if (lines.length > 0) process.stderr.write(`${lines.join('\n')}\n`);
  }

  /** The answer; empty when input ends or Ctrl-C is pressed. */
  async ask(question: string): Promise<string> {
    return (await this.readAnswer(question)) ?? '';
  }

  /** Asks until `parse` accepts the answer. */
  async askUntilValid<T>(ask: () => Promise<string>, parse: (answer: string) => T): Promise<T> {
    for (;;) {
      const answer = await ask();
      try {
        return parse(answer);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.warn([clean(error.message)]);
      }
    }
  }

  /** For a question whose empty answer means yes. */
  async askOrQuit(question: string): Promise<string> {
    const answer = await this.readAnswer(question);
    if (answer === undefined) throw new UserError('stopped, and nothing was written', EXIT.failed);
    return answer;
  }

  private async readAnswer(question: string): Promise<string | undefined> {
    this.clearProgress();
    const { createInterface } = await import('node:readline');
    const reader = createInterface({ input: process.stdin, output: process.stderr });
    return new Promise((resolve) => {
      reader.on('close', () => resolve(undefined)).on('SIGINT', () => reader.close());
      reader.question(question, (answer) => {
        resolve(answer.trim());
        reader.close();
      });
    });
  }

  /** `yes` is `--yes`, which answers for the user. */
  async confirm(question: string, yes = false): Promise<boolean> {
    if (yes) return true;
    if (!this.isInteractive) throw new UserError('there is no terminal to confirm on: pass --yes');
    return /^y(?:es)?$/i.test(await this.ask(`${question} [y/N] `));
  }

  readonly progress: Progress = (label, done, total, unit) => {
    const time = performance.now();
    if (done === total) this.clearProgress();
    if (
      done === total ||
      time < QUIET_START ||
      time - this.shownAt < REDRAW ||
      !process.stderr.isTTY ||
      this.env.TERM === 'dumb'
    )
      return;
    const amounts = [done, total].filter(Number.isFinite).map((amount) => (unit ? formatBytes(amount) : amount));
    process.stderr.write(`\r\x1b[K${label}: ${amounts.join(' of ')}`);
    [this.shownAt, this.isProgressShown] = [time, true];
  };

  private clearProgress(): void {
    if (this.isProgressShown) process.stderr.write('\r\x1b[K');
    this.isProgressShown = false;
  }

  private styleOf(stream: NodeJS.WriteStream & { fd: number }): Style {
    const { NO_COLOR = '', FORCE_COLOR = '0', TERM, COLUMNS } = this.env;
    const hasColor = NO_COLOR === '' && (FORCE_COLOR !== '0' || (isatty(stream.fd) && TERM !== 'dumb'));
    const width = (stream.isTTY && stream.columns) || Number(COLUMNS) || PIPE_WIDTH;
    return {
      colors: picocolors.createColors(hasColor),
      width,
      home: this.home,
      now: Date.now(),
      program: clean(this.program()),
    };
  }
}
