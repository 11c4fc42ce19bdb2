// npm run test:histories -- [COUNT] [SEED]
import { randomInt } from 'node:crypto';
import { codexHistory, CodexStory } from './codex.js';
import { defaultHistory, twoMachinesHistory } from './events.js';
import { playHistories } from './history.js';
import { TwoMachines } from './two-machines.js';

const [count = 20_000, seed = randomInt(2 ** 31)] = process.argv.slice(2).map(Number);
if (!Number.isInteger(count) || count < 1 || !Number.isInteger(seed)) {
  console.error('usage: npm run test:histories -- [COUNT] [SEED], both whole numbers');
  process.exit(2);
}

console.log(`Playing ${count} histories from the seed ${seed}`);
const { events, ...actions } = await playHistories(count, seed);
const done = Object.entries(actions).map(([type, times]) => `${times} ${type}`);
console.log(`${count} histories, ${events} events, nothing lost. Actions done: ${done.join(', ')}.`);

const ofCodex = Math.ceil(count / 4);
const inCodex = Object.entries(await playHistories(ofCodex, seed, codexHistory, CodexStory));
console.log(
  `${ofCodex} histories of Codex, nothing lost. Actions done: ${inCodex.map(([type, times]) => `${times} ${type}`).join(', ')}.`,
);

const fewer = Math.ceil(count / 8);
await playHistories(fewer, seed, defaultHistory);
await playHistories(fewer, seed, twoMachinesHistory, TwoMachines);
console.log(`${fewer} histories of the default policy, and as many on two machines, no message lost.`);
