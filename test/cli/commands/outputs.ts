// Reading what the commands print.
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import * as assert from 'uvu/assert';
import { ROOT } from '../../support/home.js';

const SCHEMAS = { find: 'find', sessions: 'sessions', show: 'show', log: 'log', 'trash list': 'trash' };
const ajv = new Ajv({ strict: false });

export function validated(schema, value) {
  if (!ajv.getSchema(schema))
    ajv.addSchema(JSON.parse(readFileSync(`${ROOT}/schemas/${schema}.schema.json`, 'utf8')), schema);
  assert.ok(ajv.validate(schema, value), `not as schemas/${schema}.schema.json says: ${ajv.errorsText()}`);
  return value;
}

/** A command's `--json`, checked against its schema. */
export function json(home, args, options) {
  const line = typeof args === 'string' ? args : args.join(' ');
  const schema = Object.entries(SCHEMAS).find(([command]) => line.startsWith(command))?.[1] ?? 'change';
  return validated(schema, home.json(args, options));
}

export const log = (home, args) => home.log(args).map((line) => validated('log', line));

export const idsOf = (sessions) => sessions.map(({ id }) => id);

/** The ids of the sessions that a change is about, sorted. */
export const changedIds = ({ actions }) => actions.flatMap(({ session }) => session ?? []).sort();

/** The cells of a table with borders, its head first. */
export const cellsOf = (output) =>
  output
    .split('\n')
    .filter((line) => line.startsWith('│'))
    .map((line) =>
      line
        .split('│')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );

export function columnOf(output, head) {
  const [heads, ...rows] = cellsOf(output);
  assert.ok(heads.includes(head), `there is no column ${head} in:\n${output}`);
  return rows.map((row) => row[heads.indexOf(head)]);
}
