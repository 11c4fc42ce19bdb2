import type { ScheduleInstallOutput } from '../model/outputs/schedule-install.js';
import type { SchedulePrintOutput } from '../model/outputs/schedule-print.js';
import type { ScheduleStatusOutput, Timetable } from '../model/outputs/schedule-status.js';
import type { ScheduleUninstallOutput } from '../model/outputs/schedule-uninstall.js';
import type { SchedulerName } from '../model/stored/last-run.js';
import { quoted, text } from '../model/wording/text.js';
import { aligned, clean, sections, showPath, showText, showTime, type Style } from './style.js';

const NOUNS: Record<SchedulerName, string> = {
  systemd: 'systemd user timer',
  launchd: 'launchd agent',
  cron: 'crontab line',
};

const when = (time: string): string => showTime(Date.parse(time));

const warningLines = (texts: readonly string[], style: Style): string[] =>
  texts.map((line) => `${style.colors.yellow('!')} ${clean(line)}`);

function timetableRows(label: string, nextLabel: string, timetable: Timetable | null): string[][] {
  if (!timetable) return [];
  const { cron, timezone, due, next } = timetable;
  return [
    [label, `${cron}${timezone === null ? '' : ` (${timezone})`}`],
    [nextLabel, `${due ? 'due now, then ' : ''}${next.map(when).join(', ')}`],
  ];
}

const scheduleRows = ({ apply, report }: Pick<ScheduleStatusOutput, 'apply' | 'report'>): string[][] => [
  ...timetableRows('Schedule', 'Next runs', apply),
  ...timetableRows('Doctor report', 'Next reports', report),
];

const removedLine = (name: SchedulerName): string => `Removed the ${NOUNS[name]}.`;

export function uninstallLines({ removed }: ScheduleUninstallOutput): string[] {
  return removed.length > 0 ? removed.map(removedLine) : ['No timer is installed.'];
}

/** A single file gets no heading, so that it can be piped into place. */
export function timerFileLines({ files }: SchedulePrintOutput): string[] {
  const texts = files.map(({ path, text }) => (files.length > 1 ? `# ${clean(path ?? '')}\n${text}` : text));
  return [texts.join('\n').trimEnd()];
}

export function installLines(installed: ScheduleInstallOutput, style: Style): string[] {
  const { scheduler, files, removed, policy, tickMinutes, apply, warnings } = installed;
  return sections(
    [
      `Installed a ${NOUNS[scheduler]}, which checks every ${tickMinutes} minutes whether a run is due.`,
      ...files.flatMap(({ path }) => (path === null ? [] : `  ${showPath(path, style)}`)),
      ...removed.map(removedLine),
    ],
    aligned([['Policy', showPath(policy, style)], ...scheduleRows(installed)]),
    apply?.due
      ? [
          `The first run starts within ${tickMinutes} minutes.`,
          showText(text`${quoted('apply', '--dry-run')} shows what it will do.`, style),
        ]
      : [],
    warningLines(warnings, style),
  );
}

export function statusLines(status: ScheduleStatusOutput, style: Style): string[] {
  const { timer, policy, lastRun, waitingFor, runLog, problems, notes } = status;
  const outcome =
    lastRun?.exitCode === 0 ? 'done' : `exit code ${String(lastRun?.exitCode)}: ${clean(lastRun?.problem ?? 'failed')}`;
  return sections(
    aligned([
      [
        'Timer',
        timer
          ? `${NOUNS[timer.scheduler]}${timer.active ? '' : ', not active'}`
          : showText(text`none: ${quoted('schedule', 'install')} adds one`, style),
      ],
      ['Policy', policy === null ? 'none' : showPath(policy, style)],
      ...scheduleRows(status),
      ...waitingFor.map((folder) => ['Waiting for', showPath(folder, style)]),
      ['Last run', lastRun ? `${when(lastRun.time)}, ${outcome}` : 'never'],
      ['Run log', showPath(runLog, style)],
    ]),
    warningLines([...problems, ...notes], style),
  );
}
