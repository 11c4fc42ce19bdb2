// The homes that the benchmark measures.
import { appendFileSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { conversation } from './conversation.js';
import { Random } from './random.js';

const DAY = 86_400_000;
const NOW = Date.now();

export function write(path, content, time = NOW - DAY) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  utimesSync(path, time / 1000, time / 1000);
}

const sideFolder = (root, cwd, id) => `${root}/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}/${id}`;

/** Two profiles, a tenth of the projects deleted, sizes and ages spread as in real stores. Returns a middling project. */
export function makeOrdinaryStore(home, sessions, bytes) {
  const random = new Random(0x2545f491);
  const projects = Array.from(
    { length: Math.round(sessions / 25) },
    (_, at) => `${home}/code/${random.words(1)}-${at}`,
  );
  projects.forEach((cwd, at) => at % 10 !== 7 && write(`${cwd}/README.md`, 'A project\n'));
  const weights = Array.from({ length: sessions }, () => Math.min(random.logNormal(1, 1.9), 600));
  const scale = (bytes * 0.88) / weights.reduce((sum, weight) => sum + weight);

  for (const size of weights.map((weight) => weight * scale)) {
    const [id, cwd] = [random.uuid(), projects[Math.floor(random.next() ** 2 * projects.length)]];
    const root = `${home}/${random.chance(0.75) ? '.claude' : '.claude-profiles/work'}`;
    const [side, end] = [sideFolder(root, cwd, id), Math.round(NOW - (0.1 + random.next() * 400) * DAY)];
    const title = random.chance(0.15)
      ? `${JSON.stringify({ type: 'custom-title', customTitle: random.words(3), sessionId: id })}\n`
      : '';
    write(`${side}.jsonl`, conversation(random, { id, cwd, size, end, rare: random.chance(0.02) }) + title, end);

    const agents = size > 100_000 && random.chance(0.5) ? random.int(1, 4) : 0;
    for (let left = agents; left > 0; left--) {
      write(
        `${side}/subagents/agent-${random.hex(16)}.jsonl`,
        conversation(random, { id, cwd, size: (size * 0.16) / agents, end, sidechain: true }),
        end,
      );
    }
    for (let left = size > 100_000 && random.chance(0.4) ? random.int(1, 3) : 0; left > 0; left--) {
      write(`${side}/tool-results/${random.hex(9)}.txt`, random.code(size * 0.04), end);
    }
    for (let left = size > 20_000 && random.chance(0.5) ? random.int(1, 8) : 0; left > 0; left--) {
      write(`${root}/file-history/${id}/${random.hex(16)}@v${left}`, random.code(size * 0.012), end);
    }
    if (random.chance(0.8)) mkdirSync(`${root}/session-env/${id}`, { recursive: true });
  }
  return projects[Math.floor(projects.length / 4)];
}

/** Small sessions of one project, 100 days old, with three files each. */
export function makeCrowdedStore(home, sessions) {
  const random = new Random(0x9e3779b9);
  const cwd = `${home}/code/crowded`;
  write(`${cwd}/README.md`, 'A project\n');
  for (let at = 0; at < sessions; at++) {
    const [id, end] = [random.uuid(), NOW - 100 * DAY - at * 1000];
    const side = sideFolder(`${home}/.claude`, cwd, id);
    write(`${side}.jsonl`, conversation(random, { id, cwd, size: 1, end }), end);
    write(`${side}/custom-title.json`, '{}', end);
    write(`${home}/.claude/file-history/${id}/0@v1`, 'text', end);
  }
}

/** One transcript whose first line has 15 MB. Returns its id. */
export function makeGiantStore(home, bytes) {
  const random = new Random(0x85ebca6b);
  const [id, cwd, end] = [random.uuid(), `${home}/code/giant`, NOW - 2 * DAY];
  const path = `${sideFolder(`${home}/.claude`, cwd, id)}.jsonl`;
  const first = JSON.parse(conversation(random, { id, cwd, size: 1, end }).split('\n')[0]);
  first.message.content = Array.from({ length: 14 }, () => random.code(1_000_000)).join('');
  write(`${cwd}/README.md`, 'A project\n');
  write(path, `${JSON.stringify(first)}\n`);
  const part = Buffer.from(conversation(random, { id, cwd, size: 50e6, end }));
  for (let written = 0; written < bytes; written += part.length) appendFileSync(path, part);
  appendFileSync(path, conversation(random, { id, cwd, size: 1, end, rare: true }));
  utimesSync(path, end / 1000, end / 1000);
  mkdirSync(`${home}/.claude-profiles/work`, { recursive: true });
  return id;
}
