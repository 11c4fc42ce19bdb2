import type { FileInfo } from '../model/files.js';
import type { Item, Role } from '../model/session.js';
import { LazyTree } from '../system/trees.js';

export class LazyItem extends LazyTree implements Item {
  constructor(
    path: string,
    readonly slot: string,
    readonly role: Role,
    known: FileInfo | 'folder' | undefined,
  ) {
    super(path, known);
  }
}
