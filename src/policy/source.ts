import { lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { attempt, errorCode, errorMessage, isMissing, UserError } from '../model/errors.js';
import { expandHome } from '../model/paths.js';
import type { IncludeFile, PolicyFile } from '../model/policy-file.js';
import { PolicyDocument } from './document.js';
import { Field } from './field.js';
import { checkSchema, lowerCaseKeywords } from './schema-check.js';
import { refuseShellPath } from './shell-habits.js';

const MAX_POLICY_BYTES = 512 * 1024;
/** The parser takes about a kilobyte for each. */
const MAX_ENTRIES = 20_000;
const MAX_INCLUDE_DEPTH = 8;
const MAX_FILES = 64;

export interface PolicySource {
  document: PolicyDocument;
  root: Field<PolicyFile | undefined>;
}

export function readPolicyText(file: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new UserError(`${file} is not a regular file`);
    if (stats.size > MAX_POLICY_BYTES) throw new UserError(`${file} is larger than 512 KiB, the limit for a policy`);
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    if (error instanceof UserError) throw error;
    if (errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA')
      throw new UserError(`${file} is not UTF-8: save it as that`);
    throw new UserError(isMissing(error) ? `${file} does not exist` : `cannot read ${file}: ${errorMessage(error)}`);
  }
}

/** The file, then all that it includes. A file that is included twice counts once. */
export function readSources(file: string, text: string, home: string): [PolicySource, ...PolicySource[]] {
  const main = parseSource(file, text, home);
  const sources: [PolicySource, ...PolicySource[]] = [main];
  const seen = new Set<string>();

  const follow = ({ document, root }: PolicySource, above: readonly string[]): void => {
    const chain = [...above, realFile(document.file)];
    for (const entry of root.get('include').entries()) {
      const included = entry.read((include) => {
        const { path, optional }: IncludeFile = typeof include === 'string' ? { path: include } : include;
        if (typeof path !== 'string') return undefined;
        refuseShellPath(path);
        if (path.includes('*')) throw new UserError(`wildcards are not expanded in "${path}": list each file`);
        const target = findIncluded(expandHome(path, home), document.file);
        if (optional === true && isAbsent(target)) return undefined;
        const real = realFile(target);
        if (chain.includes(real)) throw new UserError(`${target} includes itself`);
        if (seen.has(real)) return undefined;
        if (chain.length > MAX_INCLUDE_DEPTH) throw new UserError(`includes go more than ${MAX_INCLUDE_DEPTH} deep`);
        if (sources.length >= MAX_FILES) throw new UserError(`a policy may have ${MAX_FILES} files at most`);
        if (isAbsent(target))
          throw new UserError(`${target} does not exist. If it may be missing, add "optional: true"`);
        seen.add(real);
        return parseSource(target, readPolicyText(target), home);
      });
      if (!included) continue;
      sources.push(included);
      follow(included, chain);
    }
  };
  follow(main, []);
  return sources;
}

function parseSource(file: string, text: string, home: string): PolicySource {
  if ((text.match(/[[\]{},]|[-:?]\s/g) ?? []).length > MAX_ENTRIES) {
    throw new UserError(`${file} has more than 20,000 keys, entries and brackets, the limit for a policy`);
  }
  const document = new PolicyDocument(file, text);
  const value = lowerCaseKeywords(document.value);
  const refused = value === undefined ? [] : checkSchema(document, value);
  const context = { document, home, refused: new Set(refused.map((path) => JSON.stringify(path))) };
  return { document, root: new Field(value as PolicyFile | undefined, context) };
}

/** A policy is often a link into dotfiles. Shared rules are then beside its target, and local ones beside the link. */
function findIncluded(path: string, includer: string): string {
  const besideLink = resolve(dirname(includer), path);
  const besideTarget = resolve(dirname(realFile(includer)), path);
  if (isAbsent(besideTarget)) return besideLink;
  if (isAbsent(besideLink) || realFile(besideLink) === realFile(besideTarget)) return besideTarget;
  throw new UserError(`"${path}" could be ${besideLink} or ${besideTarget}: remove one, or give the full path`);
}

function realFile(file: string): string {
  return attempt(() => realpathSync(file)) ?? file;
}

/** A dangling link or a folder that cannot be entered is not absence: it may hide retain rules. */
export function isAbsent(file: string): boolean {
  try {
    lstatSync(file);
    return false;
  } catch (error) {
    return isMissing(error);
  }
}
