// The manual's pages and their fenced examples.
import { readdirSync, readFileSync } from 'node:fs';
import { ROOT } from '../support/home.js';

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(`${ROOT}/docs`).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

export const textOf = (page) => readFileSync(`${ROOT}/${page}`, 'utf8');

export const blocksIn = (page, language) =>
  [...textOf(page).matchAll(/^```(\w+)\n(.*?)^```$/gms)].flatMap(([, its, text]) => (its === language ? text : []));

/** The `sessionctl …` commands of a page's shell examples, without their comments. */
export const commandsIn = (page) =>
  blocksIn(page, 'sh').flatMap((block) => block.match(/(?<=^|&& )sessionctl .*?(?= +#| +[|>&]|$)/gm) ?? []);
