import { posix } from 'node:path';
import { UserError } from '../model/errors.js';
import { expandHome } from '../model/paths.js';
import type { Location } from '../model/policy.js';
import type { KeyPath, PolicyDocument } from './document.js';
import { refuseShellPath } from './shell-habits.js';

export interface FieldContext {
  document: PolicyDocument;
  home: string;
  /** JSON of the paths that the schema refused. They read as absent, so that the rest is still checked. */
  refused: ReadonlySet<string>;
}

type Present<T> = Exclude<T, undefined>;
type Entry<T> = T extends readonly (infer E)[] ? E : T;

/** A value of a policy file together with its place, so that whoever converts it can report on it. */
export class Field<T> {
  constructor(
    readonly raw: T,
    private readonly context: FieldContext,
    private readonly keys: KeyPath = [],
  ) {}

  get value(): T | undefined {
    return this.context.refused.has(JSON.stringify(this.keys)) ? undefined : this.raw;
  }

  get location(): Location {
    return this.context.document.locate(this.keys);
  }

  get<K extends keyof Present<T> & string>(key: K): Field<Present<T>[K] | undefined> {
    const parent = this.raw as Present<T> | null | undefined;
    return new Field(parent?.[key], this.context, [...this.keys, key]);
  }

  /** The entries of a list. A single value counts as a list of one. */
  entries(): Field<Entry<Present<T>>>[] {
    const { raw } = this;
    if (!Array.isArray(raw)) return this.value === undefined ? [] : [this as unknown as Field<Entry<Present<T>>>];
    const fields = raw.map((entry, at) => new Field(entry as Entry<Present<T>>, this.context, [...this.keys, at]));
    return fields.filter((field) => field.raw !== null);
  }

  /** The converted value. When `convert` refuses it, that is reported and the result is undefined. */
  read<R>(convert: (value: Present<T>) => R): R | undefined {
    if (this.value === undefined) return undefined;
    try {
      return convert(this.value as Present<T>);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.report(error.message);
      return undefined;
    }
  }

  /** Like `read`, for one value or a list of them. */
  readList<R>(convert: (value: Present<Entry<Present<T>>>) => R): R[] | undefined {
    return this.value === undefined ? undefined : this.entries().flatMap((entry) => entry.read(convert) ?? []);
  }

  report(message: string): void {
    this.context.document.report(this.keys, message);
  }

  /** A path that does not depend on the current directory. */
  readonly absolute = (text: string): string => {
    refuseShellPath(text);
    const path = expandHome(text, this.context.home);
    if (!path.startsWith('/')) throw new UserError(`"${text}" is not a full path: start it with ~/ or /`);
    return posix.normalize(path).replace(/(?<=.)\/$/, '');
  };

  /** Like `absolute`, but a relative path starts at the folder of the file that holds it. */
  readonly fromPolicy = (text: string): string => {
    refuseShellPath(text);
    return /^[~/]/.test(text) ? this.absolute(text) : posix.resolve(posix.dirname(this.location.file), text);
  };
}

export function asIs<T>(value: T): T {
  return value;
}
