import type { CheckId } from '../../model/policy-file.js';
import type { Check } from '../check.js';
import { backupCoverage } from './backup-coverage.js';
import { blockedDeletion } from './blocked-deletion.js';
import { builtinCleanup } from './builtin-cleanup.js';
import { credentials } from './credentials.js';
import { damagedPacks } from './damaged-packs.js';
import { damagedTranscripts } from './damaged-transcripts.js';
import { diskUsage } from './disk-usage.js';
import { divergedCopies } from './diverged-copies.js';
import { freeSpace } from './free-space.js';
import { interruptedRun } from './interrupted-run.js';
import { lastRun } from './last-run.js';
import { leftBehind } from './left-behind.js';
import { offline } from './offline.js';
import { orphans } from './orphans.js';
import { pending } from './pending.js';
import { permissions } from './permissions.js';
import { scheduleOverdue } from './schedule-overdue.js';
import { secrets } from './secrets.js';
import { settings } from './settings.js';
import { shadowedRule } from './shadowed-rule.js';
import { timerAccess } from './timer-access.js';
import { traces } from './traces.js';
import { undeclaredProfile } from './undeclared-profile.js';
import { unknownLayout } from './unknown-layout.js';
import { unusedRule } from './unused-rule.js';
import { vanished } from './vanished.js';
import { vaultIntegrity } from './vault-integrity.js';
import { worktrees } from './worktrees.js';

export const CHECKS: Record<CheckId, Check> = {
  'builtin-cleanup': builtinCleanup,
  settings,
  vanished,
  'left-behind': leftBehind,
  'vault-integrity': vaultIntegrity,
  'backup-coverage': backupCoverage,
  offline,
  'undeclared-profile': undeclaredProfile,
  'diverged-copies': divergedCopies,
  'damaged-packs': damagedPacks,
  'damaged-transcripts': damagedTranscripts,
  'unknown-layout': unknownLayout,
  orphans,
  traces,
  worktrees,
  'disk-usage': diskUsage,
  'free-space': freeSpace,
  permissions,
  credentials,
  secrets,
  'blocked-deletion': blockedDeletion,
  'unused-rule': unusedRule,
  'shadowed-rule': shadowedRule,
  pending,
  'schedule-overdue': scheduleOverdue,
  'timer-access': timerAccess,
  'last-run': lastRun,
  'interrupted-run': interruptedRun,
};
