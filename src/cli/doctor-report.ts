import picocolors from 'picocolors';
import manifest from '../../package.json' with { type: 'json' };
import { writeOutputFile } from '../engine/reporting/output-file.js';
import type { Diagnosis } from '../model/finding.js';
import type { ReportFormat } from '../model/policy-file.js';
import { defaultPolicyFile } from '../policy/locate.js';
import { DOCTOR_FORMATS } from '../report/doctor/index.js';
import type { Cli } from './cli.js';

/** To the file, or without one to stdout. */
export function emitDiagnosis(diagnosis: Diagnosis, format: ReportFormat, file: string | undefined, cli: Cli): void {
  const style =
    file === undefined
      ? cli.terminal.style
      : { ...cli.terminal.style, colors: picocolors.createColors(false), width: 120 };
  const text = DOCTOR_FORMATS[format](diagnosis, {
    ...style,
    cwd: process.cwd(),
    version: manifest.version,
    usualPolicyFile: defaultPolicyFile(cli.places),
  });
  if (file === undefined) cli.terminal.print([text.trimEnd()]);
  else writeOutputFile(file, text, { keepsMode: true });
}
