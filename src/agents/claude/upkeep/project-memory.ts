// Merging a project's memory. Nothing in the target is lost.
import { MEMORY_INDEX } from '../slots.js';
import type { MemoryChange } from '../../../model/command-results.js';
import type { FileInfo } from '../../../model/files.js';
import type { Probes } from '../../../model/inventory.js';
import type { Step } from '../../../model/step.js';
import { trashFile } from '../../../actions/copies/arrivals.js';

export interface MemoryMerge {
  steps: Step[];
  changes: MemoryChange[];
  bytes: number;
}

/** A path's planned content: a file's bytes, or a text. */
type Content = { file: FileInfo; planned?: true } | Text;
type Text = { text: string };
type Source = Content & { path: string };

/** Keeps track of what it has planned, since several profiles may merge into one folder in a run. */
export class MemoryMerger {
  private readonly planned = new Map<string, Content>();

  constructor(private readonly probes: Probes) {}

  /** `origin` names the source in the name of a file that is kept beside another. */
  merge(from: string, to: string, origin: string, replace = false): MemoryMerge {
    const merge: MemoryMerge = { steps: [], changes: [], bytes: 0 };
    const sources = this.sourcesIn(from);
    for (const source of sources) {
      const name = source.path.slice(from.length + 1);
      const beside = name.replace(/(\.[^./]+)?$/, (extension) => `.from-${origin}${extension}`);
      const there = this.contentAt(`${to}/${name}`);
      if (there && this.isSame(source, there)) merge.changes.push({ name, change: 'same' });
      else if (!there || replace)
        merge.changes.push(this.put(merge, `${to}/${name}`, source, { name, change: 'copied' }));
      else {
        const combined = name === MEMORY_INDEX ? this.combine(merge, source, there, `${to}/${name}`) : undefined;
        merge.changes.push(
          combined ?? this.put(merge, `${to}/${beside}`, source, { name, change: 'beside', as: beside }),
        );
      }
    }
    for (const file of replace && sources.length > 0 ? this.filesIn(to) : []) {
      const name = file.path.slice(to.length + 1);
      if (merge.changes.some((it) => it.name === name)) continue;
      merge.steps.push(trashFile(file));
      merge.changes.push({ name, change: 'removed' });
    }
    return merge;
  }

  /** Undefined when either index cannot be read. */
  private combine(merge: MemoryMerge, source: Source, there: Content, path: string): MemoryChange | undefined {
    const [text, arriving] = [this.textOf(there), this.textOf(source)];
    if (text === undefined || arriving === undefined) return undefined;
    const known = new Set(text.split('\n').map((line) => line.trim()));
    const added = arriving.split('\n').filter((line) => line.trim() !== '' && !known.has(line.trim()));
    if (added.length === 0) return { name: MEMORY_INDEX, change: 'same' };
    const combined = `${text}${text === '' || text.endsWith('\n') ? '' : '\n'}${added.join('\n')}\n`;
    return this.put(merge, path, { text: combined }, { name: MEMORY_INDEX, change: 'combined' });
  }

  private put(merge: MemoryMerge, path: string, content: Source | Text, change: MemoryChange): MemoryChange {
    const there = this.contentAt(path);
    if (there && this.isSame(content, there)) return { name: change.name, change: 'same' };
    if (there) merge.steps.push('file' in there && !there.planned ? trashFile(there.file) : { op: 'trash', path });
    if ('file' in content) {
      merge.steps.push({ op: 'copy', from: content.path, to: path });
      merge.bytes += content.file.size;
    } else merge.steps.push({ op: 'write', path, text: content.text, confidential: true });
    this.planned.set(path, 'file' in content ? { ...content, planned: true } : content);
    return change;
  }

  /** The folder's files once the merges so far are done. */
  private sourcesIn(folder: string): Source[] {
    const planned = [...this.planned].filter(([path]) => path.startsWith(`${folder}/`));
    const present = this.filesIn(folder).map((file): [string, Content] => [file.path, { file }]);
    return [...new Map([...present, ...planned])].map(([path, content]) => ({ ...content, path }));
  }

  /** None when the folder is a link. */
  private filesIn(folder: string): FileInfo[] {
    return this.probes.treeAt(folder)?.files.filter(({ kind, path }) => kind !== 'other' && path !== folder) ?? [];
  }

  private contentAt(path: string): Content | undefined {
    const file = this.probes.treeAt(path)?.files[0];
    return this.planned.get(path) ?? (file && { file });
  }

  private textOf(content: Content): string | undefined {
    return 'text' in content ? content.text : this.probes.textAt(content.file.path);
  }

  private isSame(a: Content, b: Content): boolean {
    return 'file' in a && 'file' in b
      ? a.file.path === b.file.path || this.probes.compare(a.file, b.file).relation === 'same'
      : this.textOf(a) === this.textOf(b);
  }
}
