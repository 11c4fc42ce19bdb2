// Conversations that several tests start from, and what to ask about them afterwards.
import * as assert from 'uvu/assert';
import { VAULT } from '../support/home.js';

/** What the model is sent with the last of these prompts, in a session that `converse` began. */
export const marks = (...words) =>
  words
    .flatMap((word) => [`MARK-${word}`, `ECHO-${word}`])
    .slice(0, -1)
    .toSpliced(1, 0, 'TOOL-output');
export const transcriptOf = (home, id) => home.json('sessions -A -a').find((it) => it.id === id).path;

export const recordsOf = (home, id) =>
  home
    .read(transcriptOf(home, id))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A session of two turns, with a side folder. */
export async function converse(client, options) {
  const { id } = await client.ask('MARK-one @@big', options);
  await client.resume(id, 'MARK-two', options);
  return id;
}

export async function assertResumes(client, id, options) {
  assert.equal(await client.resume(id, 'MARK-last', options), { id, history: marks('one', 'two', 'last') });
}

export const forgets = (promise) =>
  promise.then(
    () => assert.unreachable('the client still finds the session'),
    (error) => assert.match(error.message, 'No conversation found'),
  );

/** The paths of the vault's files whose names end like that. */
export const safetyCopiesOf = (home, name) =>
  Object.keys(home.snapshot(VAULT))
    .filter((path) => path.endsWith(name))
    .map((path) => home.path(path));
