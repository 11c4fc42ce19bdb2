import { reaches } from '../../model/finding.js';
import { clean } from '../style.js';
import { type Format, placeOf } from './format.js';

/** `clean` takes out the control characters; these are the others that XML has no place for. */
const xml = (text: string): string =>
  clean(text)
    .replace(/[\uFFFE\uFFFF\p{Cs}]/gu, '\uFFFD')
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** A test case for each check. It fails when a finding reaches `failOn`; lesser findings are its output. */
export const junit: Format = ({ checks, findings, failOn, time, host }, audience) => {
  const cases = checks.map(({ id, isSkipped }) => {
    const own = findings.filter(({ check }) => check === id);
    const failure = own.find(({ level }) => reaches(level, failOn));
    const details = own
      .map((finding) =>
        xml([`${finding.level}:`, finding.message, finding.fix, placeOf(finding, audience) ?? []].flat().join(' ')),
      )
      .join('\n');
    const body = failure
      ? `<failure type="${failure.level}" message="${xml(failure.message)}">${details}</failure>`
      : isSkipped
        ? '<skipped message="There is no store on this machine."/>'
        : details && `<system-out>${details}</system-out>`;
    return { failure, element: `    <testcase classname="sessionctl.doctor" name="${id}">${body}</testcase>` };
  });
  const totals = `tests="${cases.length}" failures="${cases.filter(({ failure }) => failure).length}" errors="0"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="sessionctl" ${totals}>`,
    `  <testsuite name="doctor" ${totals} skipped="${checks.filter(({ isSkipped }) => isSkipped).length}" hostname="${xml(host)}" timestamp="${new Date(time).toISOString().slice(0, 19)}">`,
    ...cases.map(({ element }) => element),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
};
