// Builds the HTML report in the browser, from the JSON that src/report/page.ts wrote into it.
import type { Overview } from '../model/overview.js';
import { tellApartFrom } from '../model/short-ids.js';
import { type Child, el } from './dom.js';
import { withFate } from './fate.js';
import { findingsCard } from './findings.js';
import { dueWarning, nextRunCard } from './next-run.js';
import { projectionCard } from './projection.js';
import { runsCard } from './runs.js';
import { SessionTable } from './session-table.js';
import { headline, kindsCard, placesCard } from './summary.js';
import { themeSwitch } from './theme.js';
import { timelineCard } from './timeline.js';
import { treemapCard } from './treemap.js';
import { formatTime } from './words.js';

function sessionCards(overview: Overview): Child[] {
  const { summary } = overview;
  tellApartFrom(() => overview.sessions.map(({ id }) => id));
  const rows = overview.sessions.map((row) => withFate(row, overview));
  const space = pair(placesCard(summary), kindsCard(summary));
  const table = new SessionTable(rows, overview);
  const nextRun = nextRunCard(overview, rows, table.show);
  if (rows.length === 0) return [el('p', { class: 'card' }, 'There are no sessions yet.'), nextRun, space];
  return [
    dueWarning(overview, rows, table.show),
    pair(treemapCard(summary, rows, table.show), projectionCard(overview)),
    nextRun,
    timelineCard(overview, rows, table.show),
    space,
    table.element,
  ];
}

function pair(...cards: HTMLElement[]): HTMLElement {
  return el('div', { class: 'pair' }, ...cards);
}

const overview = JSON.parse(document.getElementById('overview')?.textContent ?? '') as Overview;
const { time, summary, hasTitles } = overview;
const about = [formatTime(time), summary.policy ?? 'no policy'].join(' · ');
const privacy = hasTitles
  ? 'This page holds the titles of sessions, which may quote their first prompts.'
  : 'This page holds project paths, but no titles and nothing from any conversation.';

document.body.append(
  el(
    'header',
    {},
    el('div', {}, el('h1', {}, 'Claude Code sessions'), el('p', { class: 'lead' }, about)),
    themeSwitch(),
  ),
  el('main', {}, headline(overview), ...sessionCards(overview), findingsCard(overview), runsCard(overview)),
  el('footer', {}, `Made by sessionctl, with charts by Apache ECharts. ${privacy}`),
);
