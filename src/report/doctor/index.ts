import type { ReportFormat } from '../../model/policy-file.js';
import type { Format } from './format.js';
import { github } from './github.js';
import { json } from './json.js';
import { junit } from './junit.js';
import { markdown } from './markdown.js';
import { prometheus } from './prometheus.js';
import { sarif } from './sarif.js';
import { text } from './text.js';

export const DOCTOR_FORMATS: Record<ReportFormat, Format> = { text, json, junit, sarif, markdown, github, prometheus };
