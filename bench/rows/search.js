// Search against ripgrep, and packing against stock compressors.
import { APPLY } from '../bench.js';
import { bytesUnder, transcriptsIn } from '../files.js';
import { run } from '../measure.js';
import { COMPRESSORS, ripgrep } from '../peers.js';
import { COMMON_WORD, RARE_WORD, realShaped } from '../stores.js';
import { faster, times, within } from '../table.js';

export const PACK_ALL = 'rules: [{ name: pack, action: archive, compress: true, match: { olderThan: 1d } }]\n';

const searchFor = (word) => ['sessions', '-A', '-a', '--grep', word];

/** Also fills the cache. A search that finds nothing would be quick for the wrong reason. */
function checkedSearch(home, word) {
  const { stdout } = run(home.sessionctl([...searchFor(word), '--json']), { capture: true });
  if (!stdout.includes('"id"')) throw new Error(`the search for ${word} found no session`);
  return home.sessionctl(searchFor(word));
}

const search =
  (sessions, word, compare, { cached = true } = {}) =>
  (bench) => {
    const store = bench.store(realShaped(sessions));
    const home = bench.once(`search ${store.folder}`, () => bench.linkedHome(store));
    const job = checkedSearch(home, word);
    const prepared = () => {
      if (!cached) home.forgetCache();
      return job;
    };
    const [ours, peer] = bench.time([prepared, ripgrep(home, store.profile, word)]);
    const work = `search for a ${word === RARE_WORD ? 'rare' : 'common'} word, ${cached ? 'with a' : 'no'} cache; ${store.label}`;
    return { work, ...ours, ...compare(ours, peer, '`rg -ci`') };
  };

/** Times an `apply` that is to take the sessions out of the profile, and checks that it did. */
export function emptyingApply(bench, store, policy) {
  const home = bench.copiedHome(store).setPolicy(policy);
  const [took] = bench.time([home.sessionctl(APPLY)], 0);
  const left = transcriptsIn(home.profile).length;
  if (left > store.sessions.length / 10) throw new Error(`${left} sessions are still in the profile`);
  return { home, took };
}

const packed = (bench, store) => bench.once('packed', () => emptyingApply(bench, store, PACK_ALL));

const compressed = (bench, store, tool) =>
  bench.once(tool, () => {
    const home = bench.copiedHome(store);
    return { home, took: bench.time([home.job([...COMPRESSORS[tool], home.profile])], 0)[0] };
  });

const pack = (tool) => (bench) => {
  const store = bench.store(realShaped(1000));
  const [ours, peer] = [packed(bench, store), compressed(bench, store, tool)];
  const bytes = bytesUnder(store.profile);
  const figures = (took, size) => `${times(bytes / size)} smaller at ${Math.round(bytes / 1000 / took.ms)} MB/s`;
  const ourSize = bytesUnder(`${ours.home.dir}/.local/share/sessionctl/vault`) + bytesUnder(ours.home.profile);
  return {
    work: `\`archive\` with \`compress: true\`; ${store.label}`,
    ...ours.took,
    ratio: `${figures(ours.took, ourSize)}; \`${tool}\`: ${figures(peer.took, bytesUnder(peer.home.profile))}`,
  };
};

function searchPacked(bench) {
  const store = bench.store(realShaped(1000));
  const job = checkedSearch(packed(bench, store).home, RARE_WORD);
  const { home } = compressed(bench, store, 'zstd -3');
  const [ours, peer] = bench.time([job, ripgrep(home, home.profile, '-z', RARE_WORD)]);
  return { work: `search of a packed archive; ${store.label}`, ...ours, ...faster(ours, peer, '`rg -z` on zstd') };
}

export const SEARCH_ROWS = [
  { name: 'search', measure: search(1000, RARE_WORD, within) },
  { name: 'search-common', measure: search(1000, COMMON_WORD, within) },
  { name: 'search-cold', measure: search(1000, RARE_WORD, within, { cached: false }) },
  { name: 'search-5gb', needsOwnStore: true, measure: search(10_000, RARE_WORD, faster) },
  { name: 'search-packed', measure: searchPacked },
  { name: 'pack-zstd', measure: pack('zstd -3') },
  { name: 'pack-gzip', measure: pack('gzip -6') },
];
