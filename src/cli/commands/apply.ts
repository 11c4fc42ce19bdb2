import { type Command, Option } from 'commander';
import { apply } from '../../engine/apply.js';
import type { Change } from '../../engine/change.js';
import type { Context } from '../../engine/context.js';
import { endOf } from '../../engine/run-end.js';
import { EXIT, UserError } from '../../model/errors.js';
import type { Plan } from '../../model/plan.js';
import { loadPolicy } from '../../policy/load.js';
import { applyOutput, planReport, type PlanReportOptions } from '../../report/plan.js';
import { logged } from '../../schedule/run-log.js';
import type { Cli } from '../cli.js';
import { dryRunOption, jsonOption } from '../options.js';
import { packagedPath, STARTER_POLICY } from '../packaged.js';

export interface ApplyFlags {
  dryRun?: boolean;
  json?: boolean;
  verbose?: boolean;
  exitCode?: boolean;
  rule?: string;
  allowOverLimit?: boolean;
  out?: string;
  plan?: string;
  asOf?: string;
  against?: string;
  markdown?: boolean;
  ifDue?: boolean;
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
    .addOption(jsonOption())
    .action((flags: ApplyFlags) => run(flags, cli));
}

async function run(flags: ApplyFlags, cli: Cli): Promise<void> {
  const { dryRun = false } = flags;
  for (const [key, flag] of Object.entries(DRY_RUN_ONLY)) {
    if (!dryRun && key in flags) throw new UserError(`${flag} works only with --dry-run`);
  }
  if (flags.markdown && flags.against === undefined) throw new UserError('--markdown works only with --against');
  if (flags.ifDue) return (await import('../unattended.js')).applyIfDue(cli, flags);
  const own = dryRun && flags.out === undefined ? cli.context() : cli.contextWithPolicy();
  const starter = own.policy.file === undefined;
  const context: Context = starter ? cli.context(loadPolicy(packagedPath(STARTER_POLICY), cli.places)) : own;
  if (flags.against !== undefined) return (await import('../previews.js')).showDiff(cli, context, flags.against, flags);

  const options = { only: flags.rule, allowOverLimit: flags.allowOverLimit };
  const previews = [flags.asOf, flags.plan, flags.out].some((it) => it !== undefined)
    ? await import('../previews.js')
    : undefined;
  const start = (): Promise<Change<Plan>> =>
    previews
      ? previews.applyWith(cli, context, options, flags)
      : apply(dryRun ? context : cli.stoppable(context), { ...options, dryRun });
  const changed = await (dryRun ? start() : logged(cli.places.stateDir, 'manual', start));

  const shown: PlanReportOptions = {
    policy: context.policy,
    starter,
    verbose: flags.verbose,
    forecast: flags.asOf !== undefined,
  };
  if (flags.json) cli.terminal.printJson(applyOutput(changed, shown));
  else cli.terminal.print(planReport(changed, shown, cli.terminal.style));
  cli.exitCode =
    endOf(changed).exitCode || (flags.exitCode && changed.work.actions.length > 0 ? EXIT.pending : EXIT.done);
}
