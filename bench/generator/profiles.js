// Generated profiles. Each function writes `folder/profile`, with its projects in `folder/code`.
import { appendFileSync, mkdirSync } from 'node:fs';
import { write } from '../files.js';
import { conversation } from './conversation.js';
import { Random } from './random.js';
import { CLIENTS } from './records.js';

const DAY = 86_400_000;
const NOW = Date.now();

const sideFolder = (root, cwd, id) => `${root}/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}/${id}`;

function writeSideFiles(random, text, root, session, end) {
  const { id, cwd, size } = session;
  const side = sideFolder(root, cwd, id);
  const some = (least, chance, most) => (size > least && random.chance(chance) ? random.int(1, most) : 0);
  const code = (mean) => Buffer.from(text.code.cut(random, random.size(mean, 1)), 'latin1');
  for (let left = some(200_000, 0.3, 3); left > 0; left--) {
    const agent = conversation(random, text, { ...session, name: undefined, size: size * 0.05, sidechain: true });
    write(`${side}/subagents/agent-${random.hex(8)}.jsonl`, agent.bytes, end);
  }
  for (let left = some(200_000, 0.25, 3); left > 0; left--) {
    write(`${side}/tool-results/${random.hex(5)}.txt`, code(40_000), end);
  }
  for (let left = some(50_000, 0.5, 8); left > 0; left--) {
    write(`${root}/file-history/${id}/${random.hex(8)}@v${left}`, code(6000), end);
  }
  if (random.chance(0.8)) mkdirSync(`${root}/session-env/${id}`, { recursive: true });
}

/** Sizes, ages and the sessions of a project are all heavy-tailed. A tenth of the projects have been deleted. */
export function writeOrdinary(folder, text, { sessions, meanSize }) {
  const random = new Random(0x2545f491);
  const root = `${folder}/profile`;
  const projects = Array.from(
    { length: Math.ceil(sessions / 25) },
    (_, at) => `${folder}/code/${random.pick(text.names)}-${at}`,
  );
  projects.forEach((cwd, at) => at % 10 !== 7 && write(`${cwd}/README.md`, 'A project\n'));
  const weights = Array.from({ length: sessions }, () => random.size(1000, 1.5));
  const scale = (sessions * meanSize) / weights.reduce((sum, weight) => sum + weight);

  for (const weight of weights) {
    const session = {
      id: random.uuid(),
      cwd: projects[Math.floor(random.next() ** 2 * projects.length)],
      client: random.pick(CLIENTS),
      start: Math.round(NOW - (3 + random.next() ** 2 * 200) * DAY),
      size: weight * scale,
      name: random.chance(0.15) ? `${random.pick(text.names)} ${random.pick(text.names)}` : undefined,
    };
    const { bytes, end } = conversation(random, text, session);
    write(`${sideFolder(root, session.cwd, session.id)}.jsonl`, bytes, end);
    writeSideFiles(random, text, root, session, end);
  }
}

function* sessionsOfOneProject(folder, random, sessions) {
  const cwd = `${folder}/code/project`;
  write(`${cwd}/README.md`, 'A project\n');
  for (let at = 0; at < sessions; at++) {
    const id = random.uuid();
    const side = sideFolder(`${folder}/profile`, cwd, id);
    yield { id, cwd, side, client: CLIENTS.at(-1), start: NOW - 100 * DAY - at * 1000, size: 1 };
  }
}

/** Sessions of one turn in one project, 100 days old, with three files each. */
export function writeCrowded(folder, text, { sessions }) {
  const random = new Random(0x9e3779b9);
  for (const session of sessionsOfOneProject(folder, random, sessions)) {
    const { bytes, end } = conversation(random, text, session);
    write(`${session.side}.jsonl`, bytes, end);
    write(`${session.side}/custom-title.json`, '{}', end);
    write(`${folder}/profile/file-history/${session.id}/${random.hex(8)}@v1`, 'text', end);
  }
}

/** One transcript, whose first line has 15 MB. */
export function writeGiant(folder, text, { size }) {
  const random = new Random(0x85ebca6b);
  const [session] = sessionsOfOneProject(folder, random, 1);
  const path = `${session.side}.jsonl`;
  const content = Array.from({ length: 15 }, () => text.code.cut(random, 1e6)).join('');
  const first = `{"type":"user","cwd":${JSON.stringify(session.cwd)},"message":{"role":"user","content":"${content}"}}\n`;
  write(path, Buffer.from(first, 'latin1'));
  const { bytes, end } = conversation(random, text, { ...session, size: 50e6 });
  for (let written = 0; written < size; written += bytes.length) appendFileSync(path, bytes);
  write(path, '', end, 'a');
}
