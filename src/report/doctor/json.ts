import type { DoctorOutput } from '../../model/outputs/doctor.js';
import { toJson } from '../style.js';
import type { Format } from './format.js';

export const json: Format = ({ host, time, findings, checks, failOn, passed }, { version }) => {
  const output: DoctorOutput = {
    host,
    version,
    time: new Date(time).toISOString(),
    findings: findings.map((it) => ({ ...it, words: undefined })),
    checks: checks.map(({ id }) => id),
    skipped: checks.flatMap(({ id, isSkipped }) => (isSkipped ? id : [])),
    failOn,
    passed,
  };
  return `${toJson(output, 2)}\n`;
};
