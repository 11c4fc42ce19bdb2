import { type Command, Option } from 'commander';
import { init } from '../../engine/commands/init.js';
import { PRESETS } from '../../engine/shipped-files.js';
import { installSchedule } from '../../engine/commands/schedule.js';
import type { Census } from '../../model/census.js';
import { NO_POLICY } from '../../model/policy.js';
import { initLines, nextStepLines } from '../../report/init.js';
import { usageAdvice } from '../../report/plan.js';
import { installLines } from '../../report/schedule.js';
import type { Cli } from '../cli.js';
import { interview, offerAgent, offerProfile } from '../init-questions.js';

export const examples = ['init', 'init --preset tidy', 'init --preset cautious --policy dotfiles/policies.yaml'];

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
  const { terminal } = cli;
  const asks = preset === undefined && terminal.isInteractive;
  const ask = asks ? (census: Census) => interview(census, terminal) : undefined;
  const made = await init(cli.context(NO_POLICY), {
    file: cli.policyFile,
    preset,
    ask,
    offer: terminal.isInteractive ? (folder) => offerProfile(folder, terminal) : undefined,
    offerAgent: terminal.isInteractive ? (found) => offerAgent(found, terminal) : undefined,
  });
  terminal.print(initLines(made, asks, terminal.style));
  const packs = made.survey.policy.rules.some((rule) => rule.action === 'archive' && rule.compress);
  if (packs) terminal.print(usageAdvice(terminal.style));
  if (terminal.isInteractive) terminal.warn(['']);
  const question = 'Install a timer that applies this now, and then every night?';
  const isScheduled = terminal.isInteractive && (await terminal.confirm(question));
  if (isScheduled) terminal.print(installLines(await installSchedule(cli.context(), cli.env), terminal.style));
  terminal.print(nextStepLines(isScheduled, terminal.style));
}
