// `sessionctl pin`: the safety copy that it makes at once.
import { test } from 'uvu';
import { planPinnedSafetyCopies } from '../../../src/planner/commands/pin.js';
import { LOCKED } from '../../support/planning/disk.js';
import { idOf } from '../../support/planning/scene.js';
import { table, workLines } from '../../support/planning/table.js';

const pin = table((input, scene) => workLines(planPinnedSafetyCopies(idOf('a'), input), input, scene));
const AGAIN = 'The pin holds, and each "sessionctl apply" tries again.';

pin(
  'each copy of the session is protected, and nothing else',
  { sessions: [{}, { profile: 'work' }, { id: 'b' }], profiles: { usb: { marker: { removable: true } } } },
  `protect a in default by sessionctl pin | 2 linked | it is pinned
   - copy by link /default/app/a.jsonl → /vault/default/app/a.jsonl
   protect a in work by sessionctl pin | 2 linked | it is pinned
   - copy by link /work/app/a.jsonl → /vault/work/app/a.jsonl`,
);
pin('a whole safety copy needs nothing', { sessions: [{ safe: true }] }, '');
pin('nor does a pack', { sessions: [{ standing: 'archived', packed: true }] }, '');
pin(
  'a new part of the vault is labelled first',
  { sessions: [{}], profiles: { default: { labelled: false } } },
  `mark | 0 none | to name the profile default in the vault
   - write /vault/default/profile.json {"path":"/default"}
   protect a in default by sessionctl pin after #1 | 2 linked | it is pinned
   - copy by link /default/app/a.jsonl → /vault/default/app/a.jsonl`,
);
pin(
  'the pin holds while the vault is offline',
  { sessions: [{}], vault: { online: false } },
  '! offline a | The archive (/vault) is offline. The pin holds, and the first "sessionctl apply" that finds the archive keeps a copy there.',
);
pin(
  'a transcript that cannot be read is reported',
  { sessions: [{ unreadable: 'EIO' }] },
  `! not-copied a | The archive may lack a part of it: EIO. ${AGAIN}`,
);
pin(
  'so is a folder that cannot be listed',
  { sessions: [{ files: { 'SIDE/x': LOCKED } }], show: [] },
  `! not-copied a | The archive may lack a part of it: /default/app/a/x cannot be listed. ${AGAIN}`,
);

test.run();
