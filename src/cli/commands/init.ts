import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import { apply } from '../../engine/apply.js';
import { censusOf } from '../../engine/census.js';
import { survey } from '../../engine/survey.js';
import { undeclaredProfiles } from '../../inventory/claude/undeclared-profiles.js';
import { Refusal } from '../../model/errors.js';
import { NO_POLICY } from '../../model/policy.js';
import { parsePolicy } from '../../policy/load.js';
import { defaultPolicyFile, findPolicyFile } from '../../policy/locate.js';
import { proposedPolicy } from '../../policy/proposal.js';
import { isAbsent } from '../../policy/source.js';
import { censusSentences } from '../../report/census.js';
import { planReport } from '../../report/plan.js';
import { installLines } from '../../report/schedule.js';
import { aligned, clean, sections, showPath } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { installSchedule } from '../install-schedule.js';
import { interview } from '../interview.js';
import { packagedText, presetFile, PRESETS } from '../packaged.js';

export const examples = ['init', 'init --preset tidy', 'init --preset cautious --policy dotfiles/policies.yaml'];

const NEXT_STEPS = [
  ['  sessionctl test', "# check the policy's own examples"],
  ['  sessionctl apply', '# carry out the plan above'],
  ['  sessionctl schedule install', '# and again every night'],
];

export function define(command: Command, cli: Cli): void {
  command
    .addOption(
      new Option('--preset <name>', 'write this policy in place of asking; without a terminal, cautious').choices(
        PRESETS,
      ),
    )
    .action(({ preset }: { preset?: string }) => run(preset, cli));
}

async function run(preset: string | undefined, cli: Cli): Promise<void> {
  const { terminal, places } = cli;
  const file = cli.policyFile ?? findPolicyFile(places) ?? defaultPolicyFile(places);
  if (!isAbsent(file))
    throw new Refusal(`${file} exists, and init never overwrites a policy. Edit it, or name a new file with --policy.`);
  const asks = preset === undefined && terminal.isInteractive;
  const census = censusOf(await survey(cli.context(NO_POLICY)));
  const text = asks
    ? proposedPolicy(await interview(census, terminal))
    : packagedText(presetFile(preset ?? 'cautious'));
  const context = cli.context(parsePolicy(text, file, places));
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, text, { flag: 'wx', mode: 0o600 });

  const { style } = terminal;
  terminal.print(
    sections(
      asks
        ? ['']
        : [
            style.colors.bold('What is here'),
            ...Object.values(censusSentences(census))
              .slice(0, census.all.count > 0 ? undefined : 1)
              .map((sentence) => `  ${sentence}`),
          ],
      [`Wrote ${showPath(file, style)}`],
      planReport(await apply(context, { dryRun: true }), { policy: context.policy }, style),
      undeclaredProfiles(context.policy, places).flatMap(({ message, fix }) => [
        `${style.colors.yellow('!')} ${clean(message)}`,
        `  ${clean(fix)}`,
      ]),
    ),
  );
  const isScheduled = terminal.isInteractive && (await offerSchedule(cli));
  terminal.print(['', 'Next:', ...aligned(NEXT_STEPS.slice(0, isScheduled ? -1 : undefined))]);
}

async function offerSchedule(cli: Cli): Promise<boolean> {
  const { terminal } = cli;
  terminal.warn(['']);
  if (!(await terminal.confirm('Install a timer that applies this now, and then every night?'))) return false;
  terminal.print(installLines(await installSchedule(cli), terminal.style));
  return true;
}
