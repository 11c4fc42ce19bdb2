import { type Command, Option } from 'commander';
import { diagnose, type DoctorOptions } from '../../engine/commands/doctor.js';
import { EXIT, UserError } from '../../model/errors.js';
import { LEVELS } from '../../model/finding.js';
import type { ReportFormat } from '../../model/policy-file.js';
import { tally } from '../../report/doctor/format.js';
import { DOCTOR_FORMATS } from '../../report/doctor/index.js';
import type { Cli } from '../cli.js';
import { emitDiagnosis } from '../doctor-report.js';
import { jsonOption } from '../options.js';

interface Flags extends DoctorOptions {
  format: ReportFormat;
  output?: string;
  json?: boolean;
}

export const examples = [
  'doctor',
  'doctor --only secrets',
  'doctor --format sarif --output doctor.sarif --fail-on warn',
];

export function define(command: Command, cli: Cli): void {
  command
    .addOption(
      new Option('--format <format>', 'how to print the report').choices(Object.keys(DOCTOR_FORMATS)).default('text'),
    )
    .option('-o, --output <file>', 'write the report to this file; - is stdout')
    .addOption(
      new Option('--fail-on <level>', 'exit 1 from this level up; else as the policy says, else error').choices([
        ...LEVELS,
        'never',
      ]),
    )
    .option('--only <checks>', 'only these checks, with commas; may be repeated', (ids: string, earlier?: string[]) => [
      ...(earlier ?? []),
      ...ids.split(','),
    ])
    .addOption(jsonOption().implies({ format: 'json' }))
    .action(async ({ format, output, only, failOn, json }: Flags) => {
      if (json && format !== 'json') throw new UserError(`--json and --format ${format} ask for different formats`);
      if (output === '') throw new UserError('--output needs the path of a file');
      const diagnosis = await diagnose(cli.context(), { only, failOn });
      const file = output === undefined || output === '-' ? undefined : cli.path(output);
      emitDiagnosis(diagnosis, format, file, cli);
      if (file !== undefined) cli.terminal.warn([tally(diagnosis)]);
      cli.exitCode = diagnosis.passed ? EXIT.done : EXIT.failed;
    });
}
