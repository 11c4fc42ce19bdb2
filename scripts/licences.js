// The licences of the packages that esbuild has put into dist/.
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** `builds` are esbuild's results, each with its metafile. Throws for a package that has no licence file. */
export function licencesOf(builds, root) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input)?.[0] ?? []));
  return [...folders]
    .sort()
    .map((folder) => sectionFor(resolve(root, folder)))
    .join('\n\n');
}

function sectionFor(folder) {
  const read = (name) => readFileSync(`${folder}/${name}`, 'utf8');
  const { name, version } = JSON.parse(read('package.json'));
  const files = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (!/^(?:licen[sc]e|notice|copying)/i.test(entry.name)) return [];
    return entry.isFile() ? entry.name : readdirSync(`${folder}/${entry.name}`).map((it) => `${entry.name}/${it}`);
  });
  if (files.length === 0) throw new Error(`${name} is bundled, and has no licence file`);
  return [`== ${name} ${version} ==`, ...files.map(read)].join('\n\n');
}
