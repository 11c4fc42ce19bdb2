// When a protected transcript changes. A capital letter is a message whose text was changed.
import { test } from 'uvu';
import { acceptLoss, dropOlderText } from '../../src/actions/older-text.js';
import { buildActions } from '../../src/planner/builder/index.js';
import { restoreOlderText } from '../../src/planner/commands/older-text.js';
import { archive, retain } from '../support/planning/rules.js';
import { actionLines, noticeLines, planFor, table } from '../support/planning/table.js';

const applied = table((input, scene) => actionLines(planFor(input, scene), input.inventory));
const reported = table((input, scene) => noticeLines(planFor(input, scene)));
const command = (actionsFor) =>
  table((input, scene) =>
    actionLines(
      { actions: buildActions(actionsFor(input.inventory.sessions[0], input, scene), input.inventory) },
      input.inventory,
    ),
  );
const dropped = command(dropOlderText);
const accepted = command(acceptLoss);
const restored = command((session, input, { force = false }) => restoreOlderText(session, force, input));

const alone = (session, more) => ({ sessions: [session], ...more });
const retaining = (session, more) => alone(session, { rules: { keep: retain() }, ...more });
const archiving = (session, more) => alone(session, { rules: { shelve: archive() }, ...more });
const history = (text) => ({ 'file-history/ID/v1': text });
const result = (text) => ({ 'SIDE/tool-results/r': text });

const HERE = '/default/app/a.jsonl';
const SAFE = '/vault/default/app/a.jsonl';
const OLDER = '/vault/default/versions/a.older-9';
const NOTE = 'write /vault/default/archived/a.json {"archivedAt":"2030-06-15T11:00:00.000Z","rule":"shelve"}';
const edited = { text: 'aB', safe: { text: 'ab' } };
const setAside = { text: 'aB', safe: { files: { 'versions/ID.older-9/ID.jsonl': 'ab' } } };
const cutShort = { text: 'a', safe: true, overwritten: { ino: 1, size: 3 } };
const abridged = { standing: 'vanished', text: 'abc', stub: 'ac' };

// The client has moved it to another project folder.

const moved = (safe, session) => ({ ...session, safe: { folder: 'former', ...safe } });
const withSide = (text) => ({ files: { 'SIDE/x': text, ...history('v') } });
applied(
  'the safety copy follows a session that was moved',
  retaining(moved(withSide('x'), withSide('x'))),
  `protect a in default by keep | 0 linked | a retain rule matches it
   - move /vault/default/former/a.jsonl → ${SAFE}
   - move /vault/default/former/a/x → /vault/default/app/a/x
   vacate /vault/default/former /vault/default/former/a`,
);
applied(
  'a file that has grown since is linked anew instead',
  retaining(moved({ text: 'a' })),
  `protect a in default by keep | 2 linked | a retain rule matches it
   - drop /vault/default/former/a.jsonl for ${HERE} (1)
   - copy by link ${HERE} → ${SAFE}
   vacate /vault/default/former`,
);
applied(
  'one that cannot be let go follows too',
  alone(moved({}, { running: true })),
  `protect a in default | 0 linked | the session was moved to another project folder
   - move /vault/default/former/a.jsonl → ${SAFE}
   vacate /vault/default/former`,
);
applied(
  'it replaces nothing on the way',
  retaining(moved(), { files: { '/vault/default/projects/app/<a>.jsonl': 'other' } }),
  '',
);
applied(
  'archiving brings it along, and trusts no twin that is about to move',
  archiving(moved()),
  `archive a in default by shelve | 2 moved | the rule takes every session
   - ${NOTE}
   - trash ${HERE} ✓
   - move /vault/default/former/a.jsonl → ${SAFE}
   ? idle a; facts ${HERE}
   vacate /vault/default/former`,
);

const left = { standing: 'vanished', folder: 'former', ...withSide('x') };
const successor = { text: 'abc', safe: true, ...withSide('x') };
const surplus = (sessions) => retaining({}, { sessions });
applied(
  'a second safety copy in the former folder is dropped, but not the files that both share',
  surplus([left, successor]),
  `release a in default | 0 none | the session was moved to another project folder
   - drop /vault/default/former/a.jsonl for ${HERE} (2)
   - drop /vault/default/former/a/x for /default/app/a/x (1)
   vacate /vault/default/former /vault/default/former/a`,
);
for (const [when, sessions] of Object.entries({
  'one file of it has more': [{ ...left, ...withSide('xy') }, successor],
  'it is an archive': [{ ...left, standing: 'archived' }, successor],
  'the other copy is in another profile': [left, { ...successor, profile: 'work' }],
  'the other copy has vanished too': [left, { ...left, folder: 'app' }],
}))
  applied(`it stays when ${when}`, surplus(sessions), '');
applied(
  'or while the other copy has no safety copy',
  surplus([{ standing: 'vanished', folder: 'former' }, {}]),
  `protect a in default by keep | 2 linked | a retain rule matches it
   - copy by link ${HERE} → ${SAFE}`,
);

const noted = { safe: { files: { 'archived/ID.json': 'note' } } };
applied(
  'a note that marks the archive of a namesake in another folder is not erased',
  surplus([noted, { standing: 'archived', folder: 'former' }]),
  '',
);
applied(
  'the archives of other sessions and profiles do not keep it',
  surplus([
    noted,
    { id: 'b', standing: 'archived' },
    { profile: 'work', standing: 'archived' },
    { standing: 'vanished', folder: 'former', text: 'x' },
  ]),
  `protect a in default by keep | 0 linked | a retain rule matches it
   - erase /vault/default/archived/a.json note`,
);

// It was replaced by an equal file.

const linkable = { isLinkable: true };
applied(
  'an equal file is linked again',
  retaining({ safe: linkable }),
  `protect a in default by keep | 2 linked | a retain rule matches it
   - drop ${SAFE} for ${HERE} (2)
   - copy by link ${HERE} → ${SAFE}`,
);
for (const [when, scene] of Object.entries({
  'it is linked already': retaining(
    { safe: linkable },
    { hardLinks: { '/vault/default/projects/app/<a>.jsonl': '/default/projects/app/<a>.jsonl' } },
  ),
  'links have failed there': retaining({ safe: { isLinkable: false } }),
  'the vault is on another disk': retaining({ safe: linkable }, { profiles: { default: { device: 2 } } }),
  'the safety copy has more': retaining({ text: 'a', safe: { ...linkable, text: 'ab' } }),
  'it is only borrowed': retaining(
    { borrows: ['<b>/tool-results/r'], safe: { ...linkable, files: { 'borrowed/ID.<b>.r': 'r' } } },
    {
      files: { '/default/projects/app/<b>/tool-results/r': 'r' },
      hardLinks: { '/vault/default/projects/app/<a>.jsonl': '/default/projects/app/<a>.jsonl' },
    },
  ),
}))
  applied(`but not when ${when}`, scene, '');
applied(
  'a transcript with the same messages and other records replaces its safety copy, by way of the trash',
  retaining({ text: 'a2b', safe: { text: 'a1b' } }),
  `protect a in default by keep | 3 linked | a retain rule matches it
   - trash ${SAFE} ✓
   - copy by link ${HERE} → ${SAFE}`,
);
applied('a stub never does', retaining({ standing: 'vanished', text: 'a1b', stub: 'a2b' }), '');

// It was replaced with other text.

applied(
  'the safety copy takes the new text, and the vault keeps the older',
  retaining(edited),
  `protect a in default by keep | 2 linked | a retain rule matches it
   - move ${SAFE} → /vault/default/versions/a.older-2/a.jsonl
   - copy by link ${HERE} → ${SAFE}`,
);
applied(
  'so it does for a tool result',
  retaining({ files: result('new'), safe: { files: result('old') } }),
  `protect a in default by keep | 3 linked | a retain rule matches it
   - move /vault/default/app/a/tool-results/r → /vault/default/versions/a.older-4/a/tool-results/r
   - copy by link /default/app/a/tool-results/r → /vault/default/app/a/tool-results/r`,
);
applied(
  'and when the session is archived',
  archiving(edited),
  `archive a in default by shelve | 2 moved | the rule takes every session
   - ${NOTE}
   - move ${SAFE} → /vault/default/versions/a.older-2/a.jsonl ✓
   - move ${HERE} → ${SAFE} ✓
   ? idle a; facts ${HERE}`,
);
applied('with older text, the safety copy outlasts its protection', alone(setAside), '');
applied('also with that of a tool result', alone({ safe: { files: { 'versions/ID.older-9/ID/x': 'old' } } }), '');
applied('as does one that was overwritten', alone(cutShort), '');

const changed = (back) =>
  `! older-text default a | The text of aaaaaaaa in default was changed, and the archive still has the older text. To delete that for good: "sessionctl trash empty --session aaaaaaaa --older-text --yes". To bring it back: ${back}.`;
const RESTORE = 'sessionctl restore aaaaaaaa --older-text';
reported('a changed text is reported at once', alone(edited), changed(`"${RESTORE}"`));
reported('and again once it is set aside', alone(setAside), changed(`"${RESTORE}"`));
reported(
  'one changed tool result is enough',
  alone({ files: result('new'), safe: { files: result('old') } }),
  changed(`"${RESTORE}"`),
);
for (const text of ['aBc', 'Ac'])
  reported(
    `new messages, as in "${text}", are named as the price of bringing it back`,
    alone({ text, files: result('new'), safe: { text: 'ab', files: result('old') } }),
    changed(`"${RESTORE} --force", which moves what was said since to the trash`),
  );
reported(
  'an archived session has to be restored first',
  alone({ standing: 'archived', files: setAside.safe.files }),
  changed(`"sessionctl restore aaaaaaaa", then "${RESTORE}"`),
);
for (const [what, session] of Object.entries({
  'a checkpoint': { files: history('new'), safe: { files: history('old') } },
  'a version of one': { safe: { files: { 'versions/ID.1.v1': 'old' } } },
  'a transcript that was set aside': { files: { 'SIDE.jsonl.bak': 'x' }, safe: { files: { 'SIDE.jsonl.bak': 'y' } } },
  'a damaged safety copy': { text: 'abc', safe: { text: 'ab?', isDamaged: true } },
  'what a stub has replaced': { standing: 'archived', stub: 'x' },
}))
  reported(`${what} is no older text`, alone(session), '');

dropped(
  'dropping erases each older text, and leaves the safety copy',
  alone({ ...setAside, safe: { files: { ...setAside.safe.files, 'versions/ID.older-8/ID.jsonl': 'Ab' } } }),
  `prune a in default | 4 freed | its older text
   - erase ${OLDER}/a.jsonl ✓
   - erase /vault/default/versions/a.older-8/a.jsonl ✓
   vacate ${OLDER} /vault/default/versions/a.older-8`,
);
dropped(
  'where it is still the safety copy, the present text takes its place',
  alone(
    { text: 'abc', files: result('new'), safe: { text: 'ab?', isDamaged: true, files: result('old') } },
    { vault: { marker: { removable: true, present: true } } },
  ),
  `prune a in default | 3 freed | its older text
   - erase /vault/default/app/a/tool-results/r ✓
   - copy by link /default/app/a/tool-results/r → /vault/default/app/a/tool-results/r
   ? exists /vault/.sessionctl.json`,
);
dropped(
  'an archived session can drop it too',
  alone({ standing: 'archived', files: setAside.safe.files }),
  `prune a in default | 2 freed | its older text
   - erase ${OLDER}/a.jsonl ✓
   vacate ${OLDER}`,
);
dropped('without one, nothing is erased', alone({ safe: true }), '');

restored(
  'restoring sends the present text to the trash',
  alone(edited),
  `restore a in default | 2 linked | with its older text
   - trash ${HERE} ✓
   - copy by link ${SAFE} → ${HERE}
   ? idle a
   holds a`,
);
restored(
  'text that was set aside becomes the safety copy again, once it is back',
  alone(setAside),
  `restore a in default | 2 linked | with its older text
   - trash ${HERE} ✓
   - trash ${SAFE} ✓
   - copy by link ${OLDER}/a.jsonl → ${HERE}
   ? idle a
   vacate ${OLDER}
   holds a
   release a in default after #1 | 2 none | the older text is the safety copy again
   - move ${OLDER}/a.jsonl → ${SAFE}
   vacate ${OLDER}`,
);
restored(
  'a file that the profile has lost since comes back as well',
  alone({ safe: { files: { 'versions/ID.older-9/ID/x': 'old' } } }),
  `restore a in default | 3 linked | with its older text
   - copy by link ${OLDER}/a/x → /default/app/a/x
   ? idle a
   vacate ${OLDER} ${OLDER}/a
   holds a
   release a in default after #1 | 3 none | the older text is the safety copy again
   - move ${OLDER}/a/x → /vault/default/app/a/x
   vacate ${OLDER} ${OLDER}/a`,
);
restored(
  'of two changes the last is taken back, and kept from a cleanup that is near',
  alone(
    { ...setAside, text: 'AB', safe: { ...setAside.safe, text: 'aB' } },
    { profiles: { default: { device: 2, cleanup: { days: 30 }, marker: { removable: true, present: true } } } },
  ),
  `restore a in default | 2 copied | with its older text
   - trash ${HERE} ✓
   - copy by link ${SAFE} → ${HERE}
   - touch ${HERE}
   ? idle a; exists /default/.sessionctl.json
   holds a`,
);
const texts = { 'versions/ID.older-9/ID.jsonl': 'aB', 'versions/ID.older-8/ID.jsonl': 'ab' };
restored(
  'which change was the last is told by time, not by name',
  alone({ text: 'AB', safe: { files: texts } }, { fileAges: { '/vault/default/versions/<a>.older-8/<a>.jsonl': 50 } }),
  `restore a in default | 2 linked | with its older text
   - trash ${HERE} ✓
   - trash ${SAFE} ✓
   - copy by link ${OLDER}/a.jsonl → ${HERE}
   ? idle a
   vacate ${OLDER}
   holds a
   release a in default after #1 | 2 none | the older text is the safety copy again
   - move ${OLDER}/a.jsonl → ${SAFE}
   vacate ${OLDER}`,
);
restored('without older text there is nothing to restore', alone({ safe: true }), '');
restored(
  'what was said since is not trashed unasked',
  alone({ ...edited, text: 'aBc' }),
  'exit 3: aaaaaaaa was continued after the change. Pass --force to move what was said since to the trash.',
);
restored(
  'with --force it is',
  alone({ ...edited, text: 'aBc' }, { force: true }),
  `restore a in default | 2 linked | with its older text
   - trash ${HERE} ✓
   - copy by link ${SAFE} → ${HERE}
   ? idle a
   holds a`,
);
restored(
  'an open session is left alone',
  alone({ ...edited, running: true }),
  'exit 3: a running client has aaaaaaaa open. Quit it first.',
);
restored(
  'so is an archived one',
  alone({ standing: 'archived', files: setAside.safe.files }),
  'exit 3: aaaaaaaa is not in its profile. First run: sessionctl restore aaaaaaaa',
);

// It lacks messages.

const VANISHED =
  '! vanished default | 1 session went missing from default, whole or in part (aaaaaaaa). The archive has it all: run "sessionctl restore --vanished".';
const ON_PURPOSE = 'If you took lines out of aaaaaaaa on purpose: "sessionctl restore aaaaaaaa --accept-loss".';
reported('its owner may have taken them out', alone(abridged), `${VANISHED} ${ON_PURPOSE}`);
reported('and changed others', alone({ ...abridged, stub: 'aC' }), `${VANISHED} ${ON_PURPOSE}`);
reported('a stub with new messages is not that', alone({ ...abridged, stub: 'x' }), VANISHED);
accepted(
  'once the loss is accepted, what the vault has becomes older text',
  alone(abridged),
  `protect a in default | 0 none | its owner accepts the transcript as it is now
   - move ${SAFE} → /vault/default/versions/a.older-1/a.jsonl
   - copy by link ${HERE} → ${SAFE}`,
);
for (const [what, session] of Object.entries({
  'a session without a safety copy': {},
  'a whole one': { safe: true },
  'one of which nothing is left in the profile': { standing: 'vanished' },
  'an archived one with a stub': { standing: 'archived', stub: 'x' },
}))
  accepted(`${what} has no loss to accept`, alone(session), '');

// It was overwritten in place.

const overwritten = (mend) =>
  `! overwritten default a | The transcript of aaaaaaaa in default was cut short or overwritten in place since a run saw it (3 B then, 1 B now). The archive has the same file, so it lost the same. ${mend} To go on with what is left: "sessionctl restore aaaaaaaa --accept-loss".`;
const NO_BACKUP = overwritten('Only a backup can bring it back.');
reported(
  'the loss is reported with the copy that can mend it',
  { sessions: [cutShort, { profile: 'work', text: 'abc' }] },
  overwritten('To bring back the copy in work: "sessionctl handoff default aaaaaaaa -s work --copy".'),
);
reported(
  'which is no other session, no equal copy, and none in the same profile',
  { sessions: [cutShort, { id: 'b', profile: 'work' }, { profile: 'work', text: 'a' }, { folder: 'other' }] },
  NO_BACKUP,
);
reported(
  'a handoff cannot mend the archive',
  { sessions: [{ ...cutShort, standing: 'archived' }, { profile: 'work' }] },
  NO_BACKUP,
);
accepted(
  'accepting that loss only notes it',
  alone(cutShort),
  `protect a in default | 0 none | its owner accepts the transcript as it is now
   - write /vault/default/versions/a.loss-1-3.json {"acceptedAt":"2030-06-15T11:00:00.000Z","formerSize":3}`,
);

test.run();
