// node bench/ranking.js LIBRARY PROFILE, in a home that has those sessions. Prints how well `find` finds them, as JSON.
import { drawSearches, drawToolSearches } from './drawn-searches.js';
import { Random } from './generator/random.js';

const SEED = 20_270_102;

const [library, profile] = process.argv.slice(2);
const { find, placesOf, policyAt } = await import(library);
const places = placesOf(process.env);
const context = { places, policy: policyAt(undefined, places) };
const idsFor = async (options) => (await find(context, options)).hits.map(({ session }) => session.id);
const random = new Random(SEED);

const figures = {};
for (const [kind, searches] of Object.entries(drawSearches(profile, () => random.next()))) {
  const ranks = [];
  for (const { words, ids } of searches)
    ranks.push((await idsFor({ words, limit: 3 })).findIndex((id) => ids.includes(id)));
  const shareOf = (holds) => Math.round((100 * ranks.filter(holds).length) / ranks.length);
  figures[kind] = `first ${shareOf((at) => at === 0)}%, among three ${shareOf((at) => at >= 0)}% of ${ranks.length}`;
}
const searches = drawToolSearches(profile, () => random.next());
let exact = 0;
for (const { options, ids } of searches)
  exact += Number((await idsFor({ ...options, limit: Infinity })).sort().join() === ids.sort().join());
figures.tools = `${exact} of ${searches.length} give exactly the sessions of a plain reader`;
console.log(JSON.stringify(figures));
