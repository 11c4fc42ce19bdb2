// Tells what each file of a profile is for, those that no session owns included.
import type { FileInfo, Tree } from '../../model/files.js';
import type { Leftover, Store } from '../../model/inventory.js';
import type { FileKind } from '../../model/outputs/report.js';
import { isWithin, lastSegment } from '../../model/paths.js';
import type { Item } from '../../model/session.js';
import { isLogArea } from './layout.js';
import { isAgentTranscript } from './names.js';

export function kindOfOwned({ role, slot, path }: Item, file: FileInfo): FileKind {
  if (role === 'transcript' || role === 'retired' || role === 'version') return 'transcripts';
  if (slot.startsWith('file-history/')) return 'file-history';
  const inside = file.path.slice(path.length);
  if (inside.startsWith('/tool-results/')) return 'tool-results';
  return inside.startsWith('/subagents/') || isAgentTranscript(lastSegment(path)) ? 'subagents' : 'side-files';
}

export function kindOfLeftover({ id, area, item }: Leftover): FileKind {
  if (item.role === 'temp') return 'temp';
  if (item.role === 'log' || isLogArea(area)) return 'logs';
  if (item.role === 'retired') return 'transcripts';
  return id === undefined ? 'caches' : 'traces';
}

export function kindOfRest({ projects }: Store, { path }: Tree): FileKind {
  return isWithin(path, projects) && path.slice(projects.length).split('/')[2] === 'memory' ? 'memory' : 'other';
}
