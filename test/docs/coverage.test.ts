// The manual names all that the product has, and its links lead somewhere.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { JOBS } from '../../src/cli/commands/index.js';
import { MATCHERS } from '../../src/rules/matchers/index.js';
import { ROOT } from '../support/home.js';
import { PAGES, textOf } from './pages.js';

const anchorsOf = (page) =>
  textOf(page)
    .match(/(?<=^#+ ).*/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

test('each matcher and each key of a policy has a row', () => {
  const firstCells = textOf('docs/policy.md')
    .match(/^\|[^|]*/gm)
    .join();
  const schema = JSON.parse(textOf('schemas/policy.schema.json'));
  const keys = [...Object.keys(MATCHERS), ...Object.keys(schema.properties)];
  assert.equal(
    keys.filter((key) => !firstCells.includes(`\`${key}\``)),
    [],
  );
});

test('each command has a section', () => {
  const anchors = anchorsOf('docs/commands.md');
  assert.equal(
    Object.values(JOBS)
      .flatMap(Object.keys)
      .filter((name) => !anchors.includes(name)),
    [],
  );
});

test('the README lists every page', () => {
  assert.equal(
    PAGES.filter((page) => page.startsWith('docs/') && !textOf('README.md').includes(`(${page})`)),
    [],
  );
});

test('each link leads to a file, and to a heading in it', () => {
  const broken = PAGES.flatMap((page) =>
    (textOf(page).match(/(?<=\]\()(?!https:)[^)]+/g) ?? []).flatMap((link) => {
      const [path, anchor] = link.split('#');
      const target = path === '' ? page : join(dirname(page), path);
      const isGood = existsSync(join(ROOT, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
      return isGood ? [] : `${page}: ${link}`;
    }),
  );
  assert.equal(broken, []);
});

test.run();
