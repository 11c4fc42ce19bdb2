// The Markdown table that a run prints.
const COLUMNS = ['row', 'work', 'time', 'ratio', 'peak memory', 'rounds'];

const print = (cells) => console.log(`| ${cells.join(' | ')} |`);

export const milliseconds = (ms) => `${Math.round(ms).toLocaleString('en')} ms`;
export const times = (ratio) => `${ratio.toFixed(ratio < 3 ? 2 : 1)}×`;

/** The ratio cell for work that takes longer than its peer. */
export const within = (ours, peer, label) => ({
  ratio: `${times(ours.ms / peer.ms)} the time of ${label} (${milliseconds(peer.ms)})`,
});

/** The same for work that is quicker. */
export const faster = (ours, peer, label) => ({
  ratio: `${times(peer.ms / ours.ms)} as fast as ${label} (${milliseconds(peer.ms)})`,
});

export function printHeader() {
  print(COLUMNS);
  print(COLUMNS.map(() => '---'));
}

export function printResult(name, { work, ms, ratio = '', peak, rounds }) {
  const megabytes = peak === undefined ? '' : `${Math.round(peak)} MB`;
  print([name, work, ms === undefined ? '' : milliseconds(ms), ratio, megabytes, rounds]);
}

export function printFailure(name, { message }) {
  const cause = message.replace(/\s+/g, ' ').trim().slice(0, 200).replaceAll('|', '\\|');
  print([name, `**failed**: ${cause}`, ...COLUMNS.slice(2).map(() => '')]);
}
