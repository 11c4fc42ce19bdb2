// The policy as people write it. `npm run schemas` turns these types and comments into schemas/policy.schema.json.
import type { AgentName } from './agents.js';
import type { Level } from './finding.js';
import type { OperatingSystem } from './places.js';
import type { Verdict } from './plan.js';
import type { Origin } from './session.js';

/**
 * A length of time: a number and one of min, h, d, w, mo (30 days) or y (365 days), which may be spelled out.
 * @examples ["30d", "12h", "6 months"]
 */
export type Duration = string;

/**
 * A number and one of B, KB, MB, GB, TB (powers of 1000) or KiB, MiB, GiB, TiB (powers of 1024).
 * @examples ["500MB", "5GB"]
 */
export type Size = string;

/** @minLength 1 */
export type Text = string;

/** @minItems 1 */
export type TextList = Text[];

/** @minItems 1 */
export type OriginList = Origin[];

/** @minItems 1 */
export type SelectorList = SelectorFile[];

/** @minItems 1 */
export type SweptList = Swept[];

/** @minItems 1 */
export type SystemList = SystemName[];

/** `darwin` is another name for `macos`. */
export type SystemName = OperatingSystem | 'darwin';

/**
 * @asType integer
 * @minimum 0
 */
export type Count = number;

/**
 * @asType integer
 * @minimum 1
 */
export type PositiveCount = number;

/**
 * A share of a profile's sessions, or a number of sessions in all. A share never stops fewer than 10.
 * @examples ["50%", 200]
 */
export type PruneLimit = string | Count;

export type Swept = 'traces' | 'caches' | 'history';
export type Grouping = 'project' | 'profile' | 'all';
export type ReportFormat = 'text' | 'json' | 'junit' | 'sarif' | 'markdown' | 'github' | 'prometheus';

/** @minProperties 1 */
export interface CountRange {
  /** At least this many. */
  min?: Count;
  /** At most this many. */
  max?: Count;
}

/** @minProperties 1 */
export interface SizeRange {
  /** At least this large. */
  min?: Size;
  /** At most this large. */
  max?: Size;
}

/**
 * Conditions on a session. All of them must hold; a list of values means any of them.
 * @minProperties 1
 */
export interface SelectorFile {
  /** The folder that the session was started in, or one above it. A path from / or ~, or a glob. */
  project?: Text | TextList;
  /** The profile that holds it. Rules that remove or hand off see a backup profile only when this names it. */
  profile?: Text | TextList;
  /** The coding agent that wrote it. Rules see only the agents under `agents`. */
  agent?: AgentName | AgentList;
  /** Its id, or the start of it. Put it in quotes. */
  id?: Text | TextList;
  /** Its newest message is older than this. */
  olderThan?: Duration;
  /** Its newest message is at most this old. */
  newerThan?: Duration;
  /** Its project's folder was deleted. A folder on an unplugged disk or another machine does not count. */
  orphaned?: boolean;
  /** A run first saw its project's folder gone longer ago than this. */
  missingFor?: Duration;
  /** It was given a name with /rename or --name. */
  named?: boolean;
  /** A glob over its name, else its generated title, else its first prompt. Letter case is ignored. */
  title?: Text | TextList;
  /** A glob over the git branch of its newest message. */
  branch?: Text | TextList;
  /** How many prompts were sent to Claude. */
  turns?: CountRange;
  /** The size of all the files that it owns. */
  size?: SizeRange;
  /** Where it was started. Sessions of the desktop app are removed only by a rule that names it here. */
  origin?: Origin | OriginList;
  /** An archive rule moved it to the vault. Only a rule with `archived: true` removes it from there. */
  archived?: boolean;
  /** That profile holds all of every file that it owns, and keeps them. */
  backedUpIn?: Text | TextList;
  /** One of its files holds something that looks like a credential. The first run with this reads every byte. */
  containsSecret?: boolean;
}

/** @minProperties 1 */
export interface MachineCondition {
  /** A glob over the host name, with or without its domain. */
  host?: Text | TextList;
  /** The operating system. */
  os?: SystemName | SystemList;
}

interface RuleFileBase {
  /** Unique in the policy. It is shown in reports and in the audit log. */
  name: Text;
  /** The rule applies only on these machines. */
  when?: MachineCondition;
}

interface SessionRuleFile extends RuleFileBase {
  /** The sessions that the rule is about. With a list, those that any entry matches. */
  match?: SelectorFile | SelectorList;
  /** Sessions that the rule passes over. */
  except?: SelectorFile | SelectorList;
}

/** Protects sessions from every other rule, and from Claude Code's own cleanup. */
export interface RetainRuleFile extends SessionRuleFile {
  action: 'retain';
  /** Only the newest this many. */
  last?: PositiveCount;
  /** What `last` is counted in. */
  per?: Grouping;
  /** From this age on, an archive rule may take the session. No other rule may. */
  archiveAfter?: Duration;
}

/** Copies or moves sessions to another profile, which becomes a backup. */
export interface HandoffRuleFile extends SessionRuleFile {
  action: 'handoff';
  /** The name of the profile. */
  to: Text;
  /** A move puts the source in the trash once its copy is verified. */
  mode: 'copy' | 'move';
  /** Also merge the project's memory into that profile. */
  memory?: boolean;
}

/** Writes each conversation as a Markdown file, with credentials masked. A removal waits for it. */
export interface ExportRuleFile extends SessionRuleFile {
  action: 'export';
  /** The folder, as a path from / or ~. No rule removes the files in it. */
  to: Text;
}

/** Moves sessions out of their profile into the vault. */
export interface ArchiveRuleFile extends SessionRuleFile {
  action: 'archive';
  /** Pack each session to about a sixth of its size, also the matching ones that are archived already. */
  compress?: boolean;
  /** Add up the matching sessions, newest first, and archive those past this size. */
  maxSize?: Size;
  /** Count the matching sessions, newest first, and archive those past this number. */
  maxCount?: PositiveCount;
  /** What `maxSize` and `maxCount` are counted in. */
  per?: Grouping;
}

/** Moves whole sessions to the trash. */
export interface PruneRuleFile extends SessionRuleFile {
  action: 'prune';
  /** Add up the matching sessions, newest first, and prune those past this size. */
  maxSize?: Size;
  /** Count the matching sessions, newest first, and prune those past this number. */
  maxCount?: PositiveCount;
  /** What `maxSize` and `maxCount` are counted in. */
  per?: Grouping;
  /** Skip the trash. This cannot be undone. */
  permanent?: boolean;
  /** This rule's own safety limit. Its prunes are not counted against `safety.maxPrune`. */
  maxPrune?: PruneLimit;
}

/** Moves files that no session owns to the trash. */
export interface SweepRuleFile extends RuleFileBase {
  action: 'sweep';
  /**
   * `traces` are named after a session that is gone. `caches` are debug logs, pastes, plans and the like. `history` is
   * what was typed in sessions that are gone, and needs `permanent: true`.
   */
  what: Swept | SweptList;
  /**
   * Only what has not changed for this long.
   * @default "1d"
   */
  olderThan?: Duration;
  /** Only in these profiles. */
  profile?: Text | TextList;
  /** Skip the trash. This cannot be undone. */
  permanent?: boolean;
}

/** @discriminator action */
export type RuleFile =
  RetainRuleFile | HandoffRuleFile | ExportRuleFile | ArchiveRuleFile | PruneRuleFile | SweepRuleFile;

export interface SafetyFile {
  /**
   * A session with a file that changed this recently is left alone.
   * @default "1h"
   */
  minIdle?: Duration;
  /**
   * How long the trash keeps things, and how long a restored session is left alone.
   * @default "14d"
   */
  trashFor?: Duration;
  /**
   * A hard cap: rules that would prune more than this prune nothing. Left out, the limit is 50%, and does not count
   * sessions that merely aged into a rule.
   */
  maxPrune?: PruneLimit;
  /** After rules have pruned to the trash, they wait this long, so that one message has all that came due meanwhile. */
  pruneEvery?: Duration;
}

export type CheckLevel = Level | 'off';

export interface CheckFile {
  /** The level of its findings, or `off`. */
  level?: CheckLevel;
  /** For disk-usage: the most that all profiles may take. */
  max?: Size;
  /** For free-space: the least that must be free. */
  min?: Size;
}

/** A level, `off`, or settings. */
export type CheckSetting = CheckLevel | CheckFile;

export type CheckId =
  | 'builtin-cleanup'
  | 'vanished'
  | 'left-behind'
  | 'orphans'
  | 'traces'
  | 'worktrees'
  | 'damaged-packs'
  | 'damaged-transcripts'
  | 'diverged-copies'
  | 'permissions'
  | 'disk-usage'
  | 'offline'
  | 'undeclared-profile'
  | 'blocked-deletion'
  | 'schedule-overdue'
  | 'timer-access'
  | 'last-run'
  | 'interrupted-run'
  | 'backup-coverage'
  | 'vault-integrity'
  | 'free-space'
  | 'settings'
  | 'credentials'
  | 'unused-rule'
  | 'shadowed-rule'
  | 'unknown-layout'
  | 'pending'
  | 'secrets';

export interface DoctorFile {
  /**
   * The lowest level at which `doctor` exits 1.
   * @default "error"
   */
  failOn?: Level | 'never';
  /** Settings by check id. */
  checks?: { [id in CheckId]?: CheckSetting };
  /** When the timer writes a report: five cron fields, or @daily and the like. */
  schedule?: Text;
  /** The format of that report. */
  format?: ReportFormat;
  /** The file that it is written to. A relative path starts at the folder of this policy file. */
  output?: Text;
}

/** @minItems 1 */
export type AgentList = AgentName[];

export interface ProfileFile {
  /** Its folder. */
  path: Text;
  /**
   * The agent whose sessions it holds.
   * @default "claude"
   */
  agent?: AgentName;
  /** The one machine that writes to it: a glob over the host name. Any other only reads it. */
  host?: Text;
}

/** A session that exists only for a test. */
export interface DescribedSession {
  /** Its id, or the start of one. */
  id?: Text;
  /** The folder that it was started in. */
  project?: Text;
  /** @default "claude" */
  agent?: AgentName;
  /** By default the agent's usual one. */
  profile?: Text;
  /**
   * The age of its newest message.
   * @default "1d"
   */
  age?: Duration;
  /** Whether its project's folder was deleted. */
  orphaned?: boolean;
  /** How long that folder has been gone. */
  missingFor?: Duration;
  /** Whether it was given a name. */
  named?: boolean;
  /** Its title. */
  title?: Text;
  /** Its git branch. */
  branch?: Text;
  /** @default 1 */
  turns?: Count;
  /** @default "100KB" */
  size?: Size;
  /** @default "cli" */
  origin?: Origin;
  /** Whether it is archived in the vault. */
  archived?: boolean;
  /** Profiles that already hold a copy of it; [] for none. */
  backedUpIn?: Text | Text[];
  /** Whether it holds a credential. */
  containsSecret?: boolean;
  /** Whether a client has it open. */
  live?: boolean;
  /** The host name that `when` sees for this session, in place of the test's `host`. */
  host?: Text;
  /** What is expected for this session, in place of the test's `expect`. */
  expect?: Expectation;
}

/** @minProperties 1 */
export interface DetailedExpectation {
  /** The verdict. */
  verdict?: Verdict;
  /** The rule that is credited with it; null for none. */
  rule?: Text | null;
  /** Exactly the profiles that rules copy it to; [] for none. */
  copiedTo?: Text | Text[];
  /** Whether a rule exports it. */
  exported?: boolean;
}

export type Expectation = Verdict | DetailedExpectation;

export interface TestFile {
  /** What the test shows. */
  name: Text;
  /** The one session. */
  session?: DescribedSession;
  /**
   * Several sessions, judged together.
   * @minItems 1
   */
  sessions?: DescribedSession[];
  /** The host name that `when` sees. Without it, no rule with `when.host` applies. */
  host?: Text;
  /**
   * The operating system that `when` sees.
   * @default "linux"
   */
  os?: SystemName;
  /** What is expected for every session; as a list, for each in turn. */
  expect?: Expectation | Expectation[];
}

export interface IncludeFile {
  /** From the folder of the file that includes it. */
  path: Text;
  /** Go on without the file if it does not exist. */
  optional?: boolean;
}

/** A sessionctl policy: what to keep, copy, archive and remove among Claude Code's local sessions. */
export interface PolicyFile {
  /** The version of the policy language. */
  version?: 1;
  /** When unattended runs are due: five cron fields, or @daily and the like. */
  schedule?: Text;
  /** The IANA time zone of the schedules. By default the machine's. */
  timezone?: Text;
  /** Other files whose rules, profiles and tests join this one's. */
  include?: Text | (Text | IncludeFile)[];
  /**
   * The coding agents whose sessions the rules apply to.
   * @default ["claude"]
   */
  agents?: AgentName | AgentList;
  /** Profiles by name, beyond those that are found without being listed. */
  profiles?: Record<string, Text | ProfileFile>;
  /** The folder for safety copies and archived sessions. */
  vault?: Text;
  /**
   * With `leave`, sessionctl never raises Claude Code's cleanupPeriodDays.
   * @default "take-over"
   */
  builtinCleanup?: 'take-over' | 'leave';
  /** Limits on every run. */
  safety?: SafetyFile;
  /** Their order changes nothing. */
  rules?: RuleFile[];
  /** Settings for `sessionctl doctor`. */
  doctor?: DoctorFile;
  /** Examples that `sessionctl test` checks the rules against. */
  tests?: TestFile[];
}
