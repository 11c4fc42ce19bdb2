// Two machines under the default policy. Each backs up to a folder that the other reads, and may import the other's home.
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import * as assert from 'uvu/assert';
import { importSessions } from '../../src/engine/commands/import.js';
import { prepareResume } from '../../src/engine/commands/resume.js';
import { observe } from '../executor/oracle.js';
import { Home } from '../support/home.js';
import { DEFAULT_POLICY, Story } from './history.js';
import { copyTree, SYNCED_FOLDER, THEIRS } from './person.js';

/** Where it has a copy of the other's home, during an import. */
const THEIR_HOME = 'their-home';

/** Each machine of a history is called `here`. */
const POLICY = {
  profiles: { mine: { path: `~/${SYNCED_FOLDER}`, host: 'here' }, theirs: { path: `~/${THEIRS}`, host: 'there' } },
  rules: [
    ...DEFAULT_POLICY.rules,
    ...['mine', 'theirs'].map((to) => ({ name: `to-${to}`, action: 'handoff', to, mode: 'copy' })),
  ],
};

export class TwoMachines {
  constructor(home, temp, tally) {
    const second = new Home(`${dirname(temp)}/second/home/other-user`);
    second.ledger = home.ledger;
    Object.defineProperty(second, 'now', { get: () => home.now, set: (now) => (home.now = now) });
    this.stories = [new Story(home, temp, tally), new Story(second, `${dirname(temp)}/second/tmp`, tally)];
    this.stories[1].client.join(this.stories[0].client);
    for (const story of this.stories) {
      story.home.mkdir(SYNCED_FOLDER);
      story.adoptPolicy({ policy: POLICY });
    }
  }

  /** `on` is the machine. */
  async go({ on = 0, ...event }) {
    const [story, other] = [this.stories[on], this.stories[1 - on]];
    await (event.kind in this ? this[event.kind](story, other, event) : story.go(event));
  }

  sync({ home }, other) {
    fs.rmSync(home.path(THEIRS), { recursive: true, force: true });
    copyTree(other.home.path(SYNCED_FOLDER), home.path(THEIRS));
  }

  /** `resume`, up to the start of the client. */
  async fetch(story, other, { pick }) {
    this.sync(story, other);
    const options = { session: story.client.pick(pick, story.client.ids()), dir: story.home.dir, here: true };
    await story.go({ kind: 'runCommand', command: (context) => prepareResume(context, options) });
  }

  async import(story, other) {
    const source = story.home.path(THEIR_HOME);
    copyTree(other.home.dir, source);
    await story.go({ kind: 'runCommand', command: (context) => importSessions(context, source) });
    story.home.remove(source);
    // An event of any other kind makes the story look at the disk again.
    await story.go({ kind: 'wait', days: 0 });
  }

  /** What a machine only sees of the other does not count, nor does the trash. */
  countMessages() {
    const kept = this.stories.flatMap(({ home }) => {
      const { files, trash } = observe(home);
      return [...files].flatMap(([path, text]) =>
        path.startsWith(trash) || path.startsWith(home.path(THEIRS)) ? [] : text,
      );
    });
    const written = this.stories.flatMap(({ client }) => [...client.messages]);
    assert.equal(
      written.filter((uuid) => !kept.some((text) => text.includes(uuid))),
      [],
      'messages are lost',
    );
  }
}
