import type { ErrorObject } from 'ajv';
import { groupBy, isRecord, listOf, unique } from '../model/collections.js';
import type { KeyPath, PolicyDocument } from './document.js';
import { suggest } from './suggest.js';
import { validate } from './validator.js';

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'keys with values',
};

/** Keys whose values are keywords, so that their letter case means nothing. */
const KEYWORD_KEYS = new Set(
  'action mode per what agent agents origin os failOn level format builtinCleanup expect verdict'.split(' '),
);

export function lowerCaseKeywords(value: unknown, isKeyword = false): unknown {
  if (typeof value === 'string') return isKeyword ? value.toLowerCase() : value;
  if (Array.isArray(value)) return value.map((entry) => lowerCaseKeywords(entry, isKeyword));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, child]): [string, unknown] => {
    if (key === 'profiles') return [key, child];
    if (key !== 'checks' || !isRecord(child)) return [key, lowerCaseKeywords(child, KEYWORD_KEYS.has(key))];
    return [key, Object.fromEntries(Object.entries(child).map(([id, level]) => [id, lowerCaseKeywords(level, true)]))];
  });
  return Object.fromEntries(entries);
}

/** Reports what the schema refuses, and returns the paths of those values. */
export function checkSchema(document: PolicyDocument, value: unknown): KeyPath[] {
  if (validate(value)) return [];
  const errors = (validate.errors ?? []).filter(({ keyword }) => keyword !== 'anyOf' && keyword !== 'if');
  const ancestors = new Set(errors.flatMap(({ instancePath }) => pathsAbove(instancePath)));
  const refused: KeyPath[] = [];
  for (const [pointer, group] of groupBy(errors, (error) => error.instancePath)) {
    const path = keyPath(pointer);
    // Where several forms are allowed, only the form that the user chose has anything useful to say.
    const wrongType = new Set(group.filter(({ keyword }) => keyword === 'type').map((error) => error.parentSchema));
    const specific = group.filter((error) => !wrongType.has(error.parentSchema));
    if (specific.length === 0 && ancestors.has(pointer)) continue;
    const allowed = specific
      .filter(isChoice)
      .flatMap(({ params }) => listOf<unknown>(params.allowedValues ?? params.allowedValue));
    if (allowed.length > 0) reportChoice(document, path, allowed.map(String));
    for (const error of specific) if (!isChoice(error)) reportError(document, path, error);
    if (specific.length === 0) document.report(path, describeWrongType(document, path, group));
    if (!specific.some(({ keyword }) => keyword === 'additionalProperties')) refused.push(path);
  }
  return refused;
}

const isChoice = ({ keyword }: ErrorObject): boolean => keyword === 'enum' || keyword === 'const';

function reportChoice(document: PolicyDocument, path: KeyPath, allowed: readonly string[]): void {
  const typed = document.sourceOf(path);
  document.report(path, `${nameOf(path)} cannot be ${typed || 'empty'}: ${suggest(typed, unique(allowed))}`);
}

function reportError(document: PolicyDocument, path: KeyPath, error: ErrorObject): void {
  const params = error.params as Record<string, unknown>;
  if (error.keyword === 'additionalProperties') {
    const key = String(params.additionalProperty);
    const known = Object.keys((error.parentSchema?.properties ?? {}) as object);
    document.report([...path, key], `unknown key "${key}": ${suggest(key, known)}`, 'key');
  } else if (error.keyword === 'required') {
    document.report(path, `"${String(params.missingProperty)}" is missing here${choicesFor(error)}`);
  } else if (error.keyword === 'minimum') {
    document.report(path, `${nameOf(path)} must be at least ${String(params.limit)}`);
  } else {
    document.report(path, describeEmpty(path));
  }
}

function choicesFor({ params, parentSchema }: ErrorObject): string {
  const properties = (parentSchema?.properties ?? {}) as Partial<Record<string, { enum?: string[] }>>;
  const choices = properties[String(params.missingProperty)]?.enum;
  return choices ? `: use one of: ${choices.join(', ')}` : '';
}

function nameOfType({ params, parentSchema }: ErrorObject): string {
  const [first, second] = Object.keys((parentSchema?.properties ?? {}) as object);
  const name = TYPE_NAMES[String(params.type)] ?? String(params.type);
  return second === undefined ? name : `${name}, such as { ${first ?? ''}: …, ${second}: … }`;
}

function describeWrongType(document: PolicyDocument, path: KeyPath, errors: [ErrorObject, ...ErrorObject[]]): string {
  const { data, parentSchema } = errors[0];
  const typed = document.sourceOf(path);
  if (data === null) return typed === '~' ? 'YAML reads a bare ~ as nothing: put it in quotes' : describeEmpty(path);
  const types = unique(errors.flatMap((error) => listOf<unknown>(error.params.type)).map(String));
  if (types.includes('string') && typeof data !== 'object') {
    const [example] = listOf<unknown>(parentSchema?.examples);
    if (typeof example === 'string') return `${nameOf(path)} needs a unit, as in ${example}; ${typed} has none`;
    if (!parentSchema?.enum) return `YAML reads ${typed} as a ${typeof data}: put it in quotes, "${typed}"`;
  }
  const expected = errors.flatMap((error) =>
    error.keyword === 'type' ? listOf<unknown>(error.parentSchema?.enum ?? nameOfType(error)) : [],
  );
  return `${nameOf(path)} must be ${unique(expected).map(String).join(' or ')}`;
}

function describeEmpty(path: KeyPath): string {
  if (path.length === 0) return 'the file is empty: a policy needs at least "version: 1"';
  return `${nameOf(path)} is empty: give it a value, or remove it`;
}

function nameOf(path: KeyPath): string {
  const key = path.findLast((segment) => typeof segment === 'string');
  if (key === undefined) return 'the policy';
  return key === path.at(-1) ? `"${key}"` : `an entry of "${key}"`;
}

function keyPath(pointer: string): KeyPath {
  const segments = pointer.split('/').slice(1);
  return segments.map((it) => (/^\d+$/.test(it) ? Number(it) : it.replaceAll('~1', '/').replaceAll('~0', '~')));
}

function pathsAbove(pointer: string): string[] {
  return [...pointer.matchAll(/\//g)].map((slash) => pointer.slice(0, slash.index));
}
