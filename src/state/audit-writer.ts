import { randomBytes } from 'node:crypto';
import { fsyncSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { AuditRecord, RunRecord } from '../model/stored/audit.js';
import { NEWEST_FORMAT } from '../model/stored/records.js';
import { makeFolder, PRIVATE_FILE, syncFolder } from '../system/durable-files.js';
import { using } from '../system/open-files.js';
import { auditFile, runIds, unfinishedRuns } from './audit-reader.js';
import { drawingOnReserve } from './full-disk-reserve.js';

/** Appends to one run's file. Each call returns only when its records are on the disk. */
export class AuditWriter {
  private constructor(
    private readonly stateDir: string,
    readonly header: RunRecord,
    /** Whether the file may end in half a line. */
    private torn: boolean,
  ) {}

  static begin(
    stateDir: string,
    run: Pick<RunRecord, 'command' | 'policy' | 'disks' | 'folders' | 'stays'>,
  ): AuditWriter {
    const header: RunRecord = {
      format: NEWEST_FORMAT,
      record: 'run',
      run: String(Number(runIds(stateDir).at(-1) ?? 0) + 1),
      time: new Date().toISOString(),
      ...run,
      token: randomBytes(4).toString('hex'),
      unfinished: unfinishedRuns(stateDir).map((earlier) => earlier.run),
    };
    const writer = new AuditWriter(stateDir, header, false);
    const folder = dirname(auditFile(stateDir, header.run));
    drawingOnReserve(stateDir, () => makeFolder(folder));
    writer.append([header]);
    for (const made of [folder, stateDir]) syncFolder(made);
    return writer;
  }

  static resume(stateDir: string, header: RunRecord): AuditWriter {
    return new AuditWriter(stateDir, header, true);
  }

  append(records: readonly AuditRecord[]): void {
    const text = records.map((record) => `${JSON.stringify(record)}\n`).join('');
    drawingOnReserve(this.stateDir, () => {
      using(openSync(auditFile(this.stateDir, this.header.run), 'a', PRIVATE_FILE), (fd) => {
        if (text !== '') {
          const lead = this.torn ? '\n' : '';
          this.torn = true;
          writeFileSync(fd, lead + text);
          this.torn = false;
        }
        fsyncSync(fd);
      });
    });
  }
}
