import { isRecord } from '../model/collections.js';
import { UserError } from '../model/errors.js';
import type { Conditions, Range, Selector } from '../model/policy.js';
import type { SelectorFile } from '../model/policy-file.js';
import { asIs, type Field } from './field.js';
import { parseDuration, parseSize } from './quantities.js';
import { refuseShellName, refuseShellPath } from './shell-habits.js';

export function readSelector(selector: Field<SelectorFile>): Selector {
  const project = selector.get('project');
  const all: { [K in keyof Conditions]: Conditions[K] | undefined } = {
    project: project.readList((text) => projectPattern(text, project.absolute)),
    profile: selector.get('profile').readList(asIs),
    agent: selector.get('agent').readList(asIs),
    id: selector.get('id').readList(parseIdPrefix),
    olderThan: selector.get('olderThan').read(parseDuration),
    newerThan: selector.get('newerThan').read(parseDuration),
    orphaned: selector.get('orphaned').value,
    missingFor: selector.get('missingFor').read(parseDuration),
    named: selector.get('named').value,
    title: selector.get('title').readList(parseGlob),
    branch: selector.get('branch').readList(parseNameGlob),
    turns: readRange(selector.get('turns'), asIs),
    size: readRange(selector.get('size'), parseSize),
    origin: selector.get('origin').readList(asIs),
    archived: selector.get('archived').value,
    backedUpIn: selector.get('backedUpIn').readList(asIs),
    containsSecret: selector.get('containsSecret').value,
  };
  if ((all.olderThan ?? 0) >= (all.newerThan ?? Infinity)) {
    selector.get('newerThan').report('no session can match: "newerThan" must be longer than "olderThan"');
  }
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

function readRange<T>(
  field: Field<{ min?: T; max?: T } | undefined>,
  convert: (value: T) => number,
): Range | undefined {
  if (!isRecord(field.value)) return undefined;
  const range = { min: field.get('min').read(convert), max: field.get('max').read(convert) };
  if ((range.min ?? 0) > (range.max ?? Infinity)) field.report('no session can match: "min" is above "max"');
  return range;
}

function projectPattern(text: string, absolute: (text: string) => string): string {
  refuseShellPath(text);
  return parseGlob(text.startsWith('**/') ? text.replace(/\/+$/, '') : absolute(text));
}

const MAX_GLOB_LENGTH = 1024;

function parseGlob(text: string): string {
  if (text.length > MAX_GLOB_LENGTH) throw new UserError(`a pattern may have ${MAX_GLOB_LENGTH} characters at most`);
  return text.normalize('NFC');
}

export function parseNameGlob(text: string): string {
  refuseShellName(text);
  return parseGlob(text);
}

export function parseIdPrefix(text: string): string {
  const id = text.trim().toLowerCase();
  const shape = 'xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx';
  if (id === '' || !shape.startsWith(id.replace(/[0-9a-f]/g, 'x')) || id.includes('x')) {
    throw new UserError(`"${text}" is not a session id or the start of one: for a session's name, use "title"`);
  }
  return id;
}
