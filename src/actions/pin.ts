import type { Probes } from '../model/inventory.js';
import type { Draft, SessionRef } from '../model/plan.js';
import type { Pins } from '../model/stored/pins.js';
import { recordText } from '../model/stored/records.js';
import { newAction } from './new-action.js';

const recordOf = ({ id }: SessionRef, { folder }: Pins): string => `${folder}/${id}.json`;

export function pinAction(session: SessionRef, pins: Pins): Draft {
  return newAction({
    type: 'pin',
    reason: 'pinned by hand',
    session,
    profile: session.profile,
    steps: [{ op: 'write', path: recordOf(session, pins), text: recordText({}) }],
  });
}

export function unpinAction(session: SessionRef, pins: Pins, probes: Probes): Draft {
  const path = recordOf(session, pins);
  return newAction({
    type: 'unpin',
    reason: 'unpinned by hand',
    session,
    profile: session.profile,
    steps: [{ op: 'erase', path, text: probes.textAt(path) }],
  });
}
