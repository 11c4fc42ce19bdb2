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

/** Each command of a page's `console` examples, with the output that is shown. A line `…` stands for any others. */
export const stepsIn = (page) =>
  blocksIn(page, 'console')
    .flatMap((block) => block.split(/^\$ /m).slice(1))
    .map((step) => ({ line: step.slice(0, step.indexOf('\n')), shown: step.slice(step.indexOf('\n') + 1) }));
