// The Markdown table that a run prints.
const COLUMNS = ['row', 'work', 'time', 'ratio', 'target', 'peak memory', 'rounds'];

const print = (cells) => console.log(`| ${cells.join(' | ')} |`);

export const milliseconds = (ms) => `${Math.round(ms).toLocaleString('en')} ms`;
export const times = (ratio) => `${ratio.toFixed(ratio < 3 ? 2 : 1)}×`;
export const judged = (text, isMet) => (isMet ? text : `${text}, **missed**`);

/** The ratio and target cells for work that may take `most` times as long as its peer. */
export function within(ours, peer, label, most) {
  const ratio = ours.ms / peer.ms;
  return {
    ratio: `${times(ratio)} the time of ${label} (${milliseconds(peer.ms)})`,
    target: most && judged(`at most ${most}×`, ratio <= most),
  };
}

/** The same for work that is to be `least` times as fast as its peer. */
export function faster(ours, peer, label, least) {
  const ratio = peer.ms / ours.ms;
  return {
    ratio: `${times(ratio)} as fast as ${label} (${milliseconds(peer.ms)})`,
    target: judged(`at least ${least}×`, ratio >= least),
  };
}

export function printHeader() {
  print(COLUMNS);
  print(COLUMNS.map(() => '---'));
}

export function printResult(name, { work, ms, ratio = '', target = '', peak, mostPeak, rounds }) {
  const megabytes = peak === undefined ? '' : `${Math.round(peak)} MB`;
  const memory = mostPeak ? judged(`${megabytes} of ${mostPeak}`, peak <= mostPeak) : megabytes;
  print([name, work, ms === undefined ? '' : milliseconds(ms), ratio, target, memory, rounds]);
}

export function printFailure(name, { message }) {
  const cause = message.replace(/\s+/g, ' ').trim().slice(0, 200).replaceAll('|', '\\|');
  print([name, `**failed**: ${cause}`, ...COLUMNS.slice(2).map(() => '')]);
}
