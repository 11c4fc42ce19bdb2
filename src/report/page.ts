// The HTML report as one file. Users' text enters it only as JSON, which the script turns into text nodes.
import { createHash } from 'node:crypto';
import type { Overview } from '../model/overview.js';
import { shellQuote } from '../model/paths.js';
import type { Places } from '../model/places.js';
import { clean, toJson } from './style.js';

/** What scripts/build-page.js makes of src/page. */
export interface PageAssets {
  script: string;
  styles: string;
}

type Paths = Pick<Places, 'home' | 'launcher'>;

export function reportPage(overview: Overview, { script, styles }: PageAssets, paths: Paths): string {
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(styles)}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>sessionctl report</title>
<style>${styles}</style>
</head>
<body>
<noscript>This report needs JavaScript. It loads nothing from the network.</noscript>
<script type="application/json" id="overview">${embed(overview, paths)}</script>
<script>${script}</script>
</body>
</html>
`;
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

/** People share reports, so the home folder is `~` wherever a path starts with it. */
function hidingHome(home: string): (text: string) => string {
  if (home === '/') return (text) => text;
  const literal = (text: string): string => text.replace(/[^\w/]/g, '\\$&');
  const plain = new RegExp(`(?<![\\w./-])${literal(home)}(?![\\w-]|\\.\\w)`, 'g');
  // A shell expands no `~` inside quotes, so in a command the quote has to open after it.
  const quoted = new RegExp(`(?<= )'${literal(home.replaceAll("'", `'\\''`))}(['/])`, 'g');
  return (text) => text.replace(quoted, (_, next) => (next === '/' ? "~/'" : '~')).replace(plain, '~');
}

function embed(overview: Overview, { home, launcher }: Paths): string {
  const hide = hidingHome(home);
  // The demo's launcher lies in the made-up home, which is not the `~` of the reader's shell.
  const kept = launcher === undefined ? undefined : shellQuote(launcher);
  const hideHome = (text: string): string => (kept === undefined ? hide(text) : text.split(kept).map(hide).join(kept));
  const shown: unknown = JSON.parse(JSON.stringify(overview), (_, value: unknown) =>
    typeof value === 'string' ? clean(hideHome(value)) : value,
  );
  return toJson(shown).replaceAll('<', '\\u003c');
}
