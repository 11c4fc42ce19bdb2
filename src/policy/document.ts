import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, type Node, parseDocument } from 'yaml';
import { errorMessage } from '../model/errors.js';
import type { Location } from '../model/policy.js';
import type { PolicyProblem } from './problems.js';

export type KeyPath = readonly (string | number)[];

const MAX_ALIAS_EXPANSION = 1000;
/** In the indentation, or after a line's first key. */
const NO_BREAK_SPACE = /^[ -]*(?:\w+:)?\u00A0/m;

/** One YAML file, which can say where each of its values stands. */
export class PolicyDocument {
  readonly problems: PolicyProblem[] = [];
  /** Undefined when the text is not YAML. */
  readonly value: unknown;
  readonly text: string;
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(
    readonly file: string,
    saved: string,
  ) {
    // The library ends no line at a lone CR, so a comment would swallow the rule after it.
    const text = (this.text = saved.replace(/\r(?!\n)/g, '\n'));
    this.document = parseDocument(text, {
      lineCounter: this.lines,
      merge: true,
      prettyErrors: false,
      uniqueKeys: false,
    });
    const pasted = NO_BREAK_SPACE.exec(text);
    if (pasted) {
      this.reportAt(
        pasted.index + pasted[0].length - 1,
        'this is a no-break space, as pasted from a page: type a plain one',
      );
      return;
    }
    const faults = [...this.document.errors, ...this.document.warnings];
    for (const fault of faults) this.reportAt(fault.pos[0], explainSyntax(fault.code, fault.message));
    if (faults.length > 0) return;
    try {
      this.value = this.document.toJS({ maxAliasCount: MAX_ALIAS_EXPANSION });
      this.checkNode(this.document.contents, []);
    } catch (error) {
      this.value = undefined;
      this.reportAt(Math.max(0, text.search(/(?<=[\s[,])\*/)), explainAlias(errorMessage(error)));
    }
  }

  locate(path: KeyPath, part: 'key' | 'value' = 'value'): Location {
    return this.locationAt(this.offsetOf(path, part));
  }

  report(path: KeyPath, message: string, part: 'key' | 'value' = 'value'): void {
    this.reportAt(this.offsetOf(path, part), message);
  }

  /** A value as it was typed, before YAML read it as a number or a boolean. */
  sourceOf(path: KeyPath): string {
    const range = this.find(path).value?.range;
    return range ? this.text.slice(range[0], range[1]) : '';
  }

  private offsetOf(path: KeyPath, part: 'key' | 'value'): number {
    const { key, value } = this.find(path);
    const isBlank = value?.range?.[0] === value?.range?.[1];
    return ((part === 'key' || isBlank ? key : undefined) ?? value)?.range?.[0] ?? 0;
  }

  /** The deepest node on the path, through aliases and merge keys. */
  private find(path: KeyPath): { key?: Node; value?: Node } {
    let found: { key?: Node; value?: Node } = { value: this.document.contents ?? undefined };
    for (const segment of path) {
      const child = this.childOf(found.value, segment);
      if (!child) break;
      found = child;
    }
    return found;
  }

  private childOf(parent: unknown, segment: string | number): { key?: Node; value?: Node } | undefined {
    const node = isAlias(parent) ? parent.resolve(this.document) : parent;
    if (isSeq(node)) {
      const value = node.items[Number(segment)];
      return isNode(value) ? { value } : undefined;
    }
    if (!isMap(node)) return undefined;
    const pair = node.items.findLast(({ key }) => keyText(key) === String(segment));
    if (isNode(pair?.key)) return { key: pair.key, value: isNode(pair.value) ? pair.value : undefined };
    const merged = node.items.filter(({ key }) => keyText(key) === '<<');
    const sources = merged.flatMap(({ value }) => (isSeq(value) ? value.items : [value]));
    return sources.map((source) => this.childOf(source, segment)).find(Boolean);
  }

  /** Finds duplicate keys in linear time, which the library does not, and aliases that contain themselves. */
  private checkNode(node: unknown, ancestors: readonly Node[]): void {
    if (isAlias(node) && ancestors.some((ancestor) => ancestor.anchor === node.source)) {
      throw new Error(`the alias *${node.source} is inside its own anchor`);
    }
    if (isSeq(node)) for (const item of node.items) this.checkNode(item, [...ancestors, node]);
    if (!isMap(node)) return;
    const seen = new Set<string>();
    for (const { key, value } of node.items) {
      const name = keyText(key);
      if (seen.has(name) && name !== '<<' && isNode(key)) {
        this.reportAt(
          key.range?.[0] ?? 0,
          `"${name}" stands twice here: remove one, or start a new list entry with "- "`,
        );
      }
      seen.add(name);
      this.checkNode(value, [...ancestors, node]);
    }
  }

  private locationAt(offset: number): Location {
    const { line, col } = this.lines.linePos(offset);
    return { file: this.file, line: Math.max(1, line), column: Math.max(1, col) };
  }

  private reportAt(offset: number, message: string): void {
    const location = this.locationAt(offset);
    this.problems.push({ ...location, message, source: this.lineText(location.line) });
  }

  lineText(line: number): string {
    return this.text.slice(this.lines.lineStarts[line - 1] ?? 0, this.lines.lineStarts[line]).trimEnd();
  }
}

function keyText(key: unknown): string {
  return isScalar(key) ? (key.source ?? '') : '';
}

function explainSyntax(code: string, message: string): string {
  if (code === 'TAB_AS_INDENT') return 'YAML is indented with spaces, not tabs';
  if (code === 'MULTIPLE_DOCS') return 'a policy is one YAML document: remove this "---", or use include';
  if (code === 'BAD_SCALAR_START' || code === 'BAD_ALIAS') return `${message}: put the value in quotes`;
  return message;
}

function explainAlias(message: string): string {
  if (message.startsWith('Excessive alias')) return `aliases expand more than ${MAX_ALIAS_EXPANSION} times`;
  return message.startsWith('Unresolved alias') ? `${message}. If this is a glob, put it in quotes` : message;
}
