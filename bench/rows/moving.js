// The lived-in store, moved to a new home through a pipe.
import { mkdirSync, readFileSync } from 'node:fs';
import { remove, transcriptsIn } from '../files.js';
import { Home } from '../home.js';
import { within } from '../table.js';

const quoted = (words) => words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');

function move(bench) {
  const { home: old, store } = bench.livedIn();
  const dir = `${bench.scratch}/new-home`;
  const peaks = [0, 0];
  const peakFiles = ['bundle', 'import'].map((side) => `${bench.scratch}/${side}.peak`);
  const side = ({ command, env }, peakFile) => {
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    return `${quoted(['env', '-i', ...variables, ...command])} 3>${quoted([peakFile])}`;
  };
  const inShell = (line) => {
    const command = ['/bin/bash', '--norc', '-o', 'pipefail', '-c', line];
    return { command, cwd: dir, env: { PATH: process.env.PATH }, timeout: 600_000 };
  };
  const ours = () => {
    remove(dir);
    const home = new Home(dir, old.cli);
    const sides = [old.sessionctl(['bundle', '-', '--all']), home.sessionctl(['import', '-'])];
    return inShell(sides.map((job, at) => side(job, peakFiles[at])).join(' | '));
  };
  const tar = () => {
    // A move that left sessions behind would be quick for the wrong reason.
    if (transcriptsIn(`${dir}/.claude`).length !== transcriptsIn(old.profile).length)
      throw new Error('sessions are missing');
    peakFiles.forEach((file, at) => (peaks[at] = Math.max(peaks[at], (readFileSync(file, 'utf8') * 1024) / 1e6)));
    remove(dir);
    mkdirSync(dir);
    return inShell(`tar c -C ${quoted([store.profile])} . | zstd -3 | zstd -d | tar x`);
  };
  const [moved, peer] = bench.time([ours, tar], 60);
  remove(dir);
  const work = `\`bundle - --all\` into \`import -\`, at most ${peaks.map(Math.round).join(' and ')} MB`;
  const ratio = within(moved, peer, '`tar \\| zstd -3 \\| zstd -d \\| tar x`', 2);
  return { work, ...moved, peak: Math.max(...peaks), mostPeak: 250, ...ratio };
}

export const MOVING_ROWS = [{ name: 'lived-in/move', onlyByName: true, measure: move }];
