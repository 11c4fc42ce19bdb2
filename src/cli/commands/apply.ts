import { type Command, Option } from 'commander';
import { applyByHand, takeOverVault } from '../../engine/commands/apply.js';
import { type Context, hasPins, requirePolicyFile } from '../../engine/context.js';
import { writeOutputFile } from '../../engine/reporting/output-file.js';
import { packagedPath, presetFile, STARTER } from '../../engine/shipped-files.js';
import { endOf } from '../../engine/changing/run-end.js';
import { EXIT, UserError } from '../../model/errors.js';
import { loadPolicy } from '../../policy/load.js';
import { applyOutput, planReport } from '../../report/plan.js';
import { toJson } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { type ChangeFlags, dryRunOption, jsonOption } from '../options.js';

interface Flags extends ChangeFlags {
  exitCode?: boolean;
  rule?: string;
  allowOverLimit?: boolean;
  out?: string;
  plan?: string;
  asOf?: string;
  against?: string;
  markdown?: boolean;
  ifDue?: boolean;
  takeOverVault?: boolean;
}

export const examples = [
  'apply --dry-run',
  'apply',
  'apply --dry-run --as-of +90d',
  'apply --dry-run --against old.yaml --markdown',
  'apply --dry-run --out plan.json',
  'apply --plan plan.json',
  'apply --if-due',
];

const DRY_RUN_ONLY = { exitCode: '--exit-code', out: '--out', asOf: '--as-of', against: '--against' } as const;

export function define(command: Command, cli: Cli): void {
  command
    .addOption(dryRunOption())
    .option('-v, --verbose', 'list every session, with its reason')
    .option('--rule <name>', "carry out only this rule's actions; protections still hold")
    .option('--allow-over-limit', 'go on past safety.maxPrune')
    .option('--exit-code', 'with --dry-run: exit 4 if there is anything to do')
    .addOption(new Option('--out <file>', 'with --dry-run: save the plan').conflicts(['asOf', 'against', 'plan']))
    .addOption(
      new Option('--plan <file>', 'carry out a saved plan, and no more').conflicts(['rule', 'asOf', 'against']),
    )
    .option('--as-of <time>', 'with --dry-run: evaluate at the end of a date, or at a distance such as +90d')
    .addOption(
      new Option(
        '--against <file>',
        'with --dry-run: show the verdicts that differ from those of this older policy',
      ).conflicts('rule'),
    )
    .addOption(new Option('--markdown', 'with --against: print Markdown').conflicts('json'))
    .addOption(
      new Option('--if-due', "run only if the policy's schedule calls for it, and be quiet otherwise").conflicts([
        'dryRun',
        'rule',
        'plan',
        'allowOverLimit',
      ]),
    )
    .addOption(
      new Option(
        '--take-over-vault',
        'write to a vault that another machine has written to, from now on; then only preview',
      ).conflicts(['ifDue', 'dryRun', 'plan']),
    )
    .addOption(jsonOption())
    .action((flags: Flags) => run(flags, cli));
}

async function run(flags: Flags, cli: Cli): Promise<void> {
  const dryRun = flags.dryRun ?? flags.takeOverVault ?? false;
  for (const [key, flag] of Object.entries(DRY_RUN_ONLY)) {
    if (!dryRun && key in flags) throw new UserError(`${flag} works only with --dry-run`);
  }
  if (flags.markdown && flags.against === undefined) throw new UserError('--markdown works only with --against');
  if (flags.ifDue) return (await import('../unattended.js')).applyIfDue(cli, flags);
  const own = cli.context();
  // The other machine's projects may look deleted from here, so the person sees the plan before it runs.
  if (flags.takeOverVault)
    cli.terminal.warn([`This machine now writes to the archive in ${await takeOverVault(own)}.`]);
  // Pins are carried out even where there is no policy.
  const starter = own.policy.file === undefined && !hasPins(own.places);
  if ((starter && !dryRun) || flags.out !== undefined) requirePolicyFile(own.policy);
  const context = starter ? cli.context(loadPolicy(packagedPath(presetFile(STARTER)), cli.places)) : own;
  if (flags.against !== undefined) return showDiff(context, cli.path(flags.against), flags, cli);

  const options = { only: flags.rule, allowOverLimit: flags.allowOverLimit, asOf: flags.asOf, dryRun };
  const savedPlan = flags.plan === undefined ? undefined : cli.path(flags.plan);
  const changed = await applyByHand(dryRun ? context : cli.stoppable(context), { ...options, savedPlan });
  if (flags.out !== undefined) {
    const { savePlan } = await import('../../engine/changing/saved-plan.js');
    writeOutputFile(cli.path(flags.out), `${toJson(savePlan(changed.work, context.policy, options), 2)}\n`);
    changed.work.scope = { ...changed.work.scope, savedPlan: cli.path(flags.out) };
  }
  const shown = { policy: context.policy, starter, verbose: flags.verbose, forecast: flags.asOf !== undefined };
  if (flags.json) cli.terminal.printJson(applyOutput(changed, shown));
  else cli.terminal.print(planReport(changed, shown, cli.terminal.style));
  cli.exitCode =
    endOf(changed).exitCode || (flags.exitCode && changed.work.actions.length > 0 ? EXIT.pending : EXIT.done);
}

async function showDiff(context: Context, oldFile: string, flags: Flags, cli: Cli): Promise<void> {
  const diff = await (await import('../../engine/reporting/forecast.js')).diffPolicies(context, oldFile, flags.asOf);
  const { diffMarkdown, diffOutput, diffText } = await import('../../report/diff.js');
  cli.terminal.show(flags, diffOutput(diff), (_, style) => (flags.markdown ? diffMarkdown : diffText)(diff, style));
  if (flags.exitCode && diff.changes.length > 0) cli.exitCode = EXIT.pending;
}
