import type { DoctorOutput } from '../../model/outputs/doctor.js';
import { toJson } from '../style.js';
import type { Format } from './format.js';

export const json: Format = ({ findings, checks, failOn, passed }) =>
  `${toJson({ findings: findings.map((it) => ({ ...it, words: undefined })), checks: checks.map(({ id }) => id), failOn, passed } satisfies DoctorOutput, 2)}\n`;
