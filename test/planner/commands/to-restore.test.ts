// Which of a session's trips to the trash a restore takes back.
import { test } from 'uvu';
import { chooseToRestore } from '../../../src/planner/copies/to-restore.js';
import { table } from '../../support/planning/table.js';

const choice = table((input, { trips }) => {
  const described = trips.map((trip, at) => {
    const [run, profile, , action = 'prune'] = trip.split(' ');
    const transcript = input.inventory.probes.treeAt(`/trash/${at}.jsonl`).files[0];
    const trashed = { profile, transcript, entry: { run, action, time: new Date(at).toISOString() } };
    const session = () => ({ lastActive: 0, turns: 1, named: false });
    return { trip, profile, place: 'trash', transcript, trashed, isSetAside: action === 'restore', session };
  });
  const { returning, crowdedOut } = chooseToRestore(described, input);
  return [
    ...described.flatMap((it) => (returning.includes(it) ? it.trip : [])),
    ...crowdedOut.map(({ trip }) => `not ${trip}`),
  ];
});

/** A trip is `RUN PROFILE TEXT [ACTION]`, and the oldest comes first. */
function trips(name, described, expected) {
  const files = Object.fromEntries(described.map((trip, at) => [`/trash/${at}.jsonl`, trip.split(' ')[2]]));
  choice(name, { trips: described, files }, expected);
}

trips('no trip is no return', [], '');
trips(
  'the last run is taken back in every profile',
  ['1 home ab', '1 usb ab', '2 work ab', '2 default ab'],
  `2 work ab
   2 default ab`,
);
trips('an earlier trip with more takes the place of a later one', ['1 default abc', '2 default ab'], `1 default abc`);
trips(
  'one that any later trip holds adds nothing',
  ['1 home ab', '2 work abc', '2 default x'],
  `2 work abc
   2 default x`,
);
trips(
  'one with other work returns to its own profile',
  ['1 work ax', '2 default ab'],
  `1 work ax
   2 default ab`,
);
trips(
  'and is named when that place is taken',
  ['1 default ax', '2 default ab'],
  `2 default ab
   not 1 default ax`,
);
trips('a lesser copy of the last run is not missed', ['1 default a', '1 default ab'], `1 default ab`);
trips('what an earlier restore gave up stays', ['1 default abc restore', '2 default ab'], `2 default ab`);

test.run();
