import { EXIT } from '../model/errors.js';

async function main(args: readonly string[]): Promise<number> {
  if (args.includes('--if-due') && (await (await import('./idle-tick.js')).isIdleTick(args, process.env)))
    return EXIT.done;
  return (await import('./dispatch.js')).dispatch(args);
}

void main(process.argv.slice(2)).then((code) => (process.exitCode = code));
