// What the package installs, and what it says of the code that it bundles.
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ROOT } from '../support/home.js';

const read = (path) => readFileSync(`${ROOT}/${path}`, 'utf8');

test('the built code loads every dependency', () => {
  const code = readdirSync(`${ROOT}/dist`)
    .filter((name) => /\.(?:js|bundle)$/.test(name))
    .map((name) => read(`dist/${name}`))
    .join('\n');
  const isLoaded = (name) => new RegExp(`(?:from |\\w\\()"${name}["/]`).test(code);
  const names = Object.keys(JSON.parse(read('package.json')).dependencies);
  assert.equal(names.filter(isLoaded), names);
});

test('the licences of bundled packages are shipped', () => {
  const licences = read('dist/THIRD-PARTY-LICENSES.txt');
  for (const name of ['ajv', 'commander', 'echarts', 'luxon', 'yaml', 'zrender'])
    assert.match(licences, new RegExp(`^== ${name} [\\d.]+ ==\\n\\n[^=]*(?:Copyright|License)`, 'm'));
});

test('the launcher, which every start compiles, has none of the product in it', () => {
  assert.equal(read('dist/sessionctl.js').match(/^\/\/ (?:node_modules|src\/(?:agents|inventory|state))\/.*/gm), null);
});

test.run();
