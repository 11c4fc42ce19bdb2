import { LEVELS } from '../../model/finding.js';
import type { Format } from './format.js';

function gauge(name: string, help: string, samples: readonly string[]): string[] {
  return [`# HELP ${name} ${help}`, `# TYPE ${name} gauge`, ...samples.map((sample) => name + sample)];
}

/** Every check has a series at each level, so that an alert sees a zero and not a gap. */
export const prometheus: Format = ({ checks, findings, passed, time }) => {
  const series = checks.flatMap(({ id }) =>
    LEVELS.map(
      (level) =>
        `{check="${id}",level="${level}"} ${findings.filter((finding) => finding.check === id && finding.level === level).length}`,
    ),
  );
  return `${[
    ...gauge('sessionctl_doctor_findings', 'Findings by check and level.', series),
    ...gauge('sessionctl_doctor_passed', 'Whether no finding reaches failOn.', [` ${Number(passed)}`]),
    ...gauge('sessionctl_doctor_timestamp_seconds', 'When the report was made.', [` ${Math.floor(time / 1000)}`]),
  ].join('\n')}\n`;
};
