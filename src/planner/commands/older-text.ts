// `sessionctl restore --older-text`
import { olderTextsOf, wasContinued } from '../../actions/copies/older-text.js';
import { olderTextRestoreActions } from '../../actions/older-text.js';
import { Refusal } from '../../model/errors.js';
import type { Draft } from '../../model/plan.js';
import { type Session, shortId } from '../../model/session.js';
import { command, text } from '../../model/wording/text.js';
import type { PlanInput } from '../../rules/world.js';

export function restoreOlderText(session: Session, force: boolean, input: PlanInput): Draft[] {
  const { probes } = input.inventory;
  if (olderTextsOf(session, probes).length === 0) return [];
  const id = shortId(session.id);
  if (session.standing !== 'present')
    throw new Refusal(text`${id} is not in its profile. First run: ${command('restore', id)}`);
  if (session.running) throw new Refusal(`a running client has ${id} open. Quit it first.`);
  if (!force && wasContinued(session, probes))
    throw new Refusal(`${id} was continued after the change. Pass --force to move what was said since to the trash.`);
  return olderTextRestoreActions(session, input);
}
