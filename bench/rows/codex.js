// Codex's stores. The large one is kept between runs, like the other generated stores.
import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { APPLY, DRY_RUN } from '../bench.js';
import { bytesUnder, copy, remove } from '../files.js';
import { writeCodexHome } from '../generator/codex.js';
import { loadText } from '../generator/text.js';
import { HOUR } from '../lived-in.js';
import { run } from '../measure.js';
import { COMPRESSORS } from '../peers.js';
import { RARE_WORD } from '../stores.js';
import { faster, times, within } from '../table.js';
import { PACK_ALL } from './search.js';

const AGENTS = 'agents: [claude, codex]\n';

function homeWith(bench, recipe, dir) {
  const isKept = dir !== undefined && existsSync(`${dir}/.codex/state_5.sqlite`);
  if (dir !== undefined && !isKept) remove(dir);
  const home = bench.emptyHome(dir);
  if (!isKept) writeCodexHome(home.dir, bench.once('text', loadText), { ...recipe, word: RARE_WORD });
  return { home, sessions: `${home.dir}/.codex/sessions` };
}

function plan(bench) {
  const { home, sessions } = homeWith(bench, { threads: 1500, bytes: 15e9, giant: 5e9 }, `${bench.options.keep}/codex`);
  const cat = home.job(['/usr/bin/find', sessions, '-type', 'f', '-exec', '/bin/cat', '{}', '+'], { timeout: HOUR });
  const presets = ['cautious', 'tidy'];
  const firstRunOf = (preset) => () => {
    home.setPolicy(AGENTS + readFileSync(`${dirname(bench.options.cli)}/../presets/${preset}.yaml`, 'utf8'));
    home.forgetCache();
    return home.sessionctl(DRY_RUN);
  };
  const [peer, ...runs] = bench.time([cat, ...presets.map(firstRunOf)]);
  return runs.map((ours, at) => ({
    work: `first dry run of \`${presets[at]}\`; 1,501 rollouts, 20 GB, one of 5 GB`,
    ...ours,
    ...faster(ours, peer, '`cat`'),
  }));
}

function findAndPack(bench) {
  const { home, sessions } = homeWith(bench, { threads: 600, bytes: 5e8 });
  const [bytes, label, twin] = [bytesUnder(sessions), '600 rollouts, 500 MB', `${home.dir}/twin`];
  home.setPolicy(AGENTS + PACK_ALL);
  const find = home.sessionctl(['find', RARE_WORD]);
  if (!run(find, { capture: true }).stdout.includes(RARE_WORD)) throw new Error('the search found no session');
  const [found, ripgrep] = bench.time([find, home.job(['rg', '-ci', '--no-ignore', RARE_WORD, sessions])]);

  copy(sessions, twin);
  const [packed, zstd] = bench.time([home.sessionctl(APPLY), home.job([...COMPRESSORS['zstd -3'], twin])], 0);
  if (bytesUnder(`${home.dir}/.codex`) > bytes / 10) throw new Error('the threads are still in the profile');
  const figures = ({ ms }, folder) =>
    `${times(bytes / bytesUnder(folder))} smaller at ${Math.round(bytes / 1000 / ms)} MB/s`;
  return [
    { work: `\`find\`, a rare word, with a cache; ${label}`, ...found, ...within(found, ripgrep, '`rg -ci`') },
    {
      work: `packing; ${label}`,
      ...packed,
      ratio: `${figures(packed, `${home.dir}/.local/share/sessionctl/vault`)}; \`zstd -3\`: ${figures(zstd, twin)}`,
    },
  ];
}

export const CODEX_ROWS = [
  { name: 'codex/plan', needsOwnStore: true, onlyByName: true, measure: plan },
  { name: 'codex/find-and-pack', needsOwnStore: true, onlyByName: true, measure: findAndPack },
];
