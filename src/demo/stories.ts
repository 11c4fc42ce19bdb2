// What the demo's made-up sessions are about.
export interface Story {
  /** From the home folder. */
  project: string;
  profile: 'default' | 'work';
  /** The project's folder no longer exists. */
  deleted?: true;
  headless?: true;
  /** The age of its newest session, and the days between one session and the next. */
  days: [newest: number, apart: number];
  sessions: number;
  prompts: readonly string[];
  /** The names that its oldest sessions were given. */
  names?: readonly string[];
}

export const STORIES: readonly Story[] = [
  {
    project: 'work/acme/api',
    profile: 'work',
    days: [2, 33],
    sessions: 9,
    prompts: [
      'Add a rate limit to the login endpoint',
      'Why does the invoice export time out?',
      'Write a migration for the tenants table',
      'Review the token refresh logic',
    ],
  },
  {
    project: 'code/shop',
    profile: 'default',
    days: [0.2, 6],
    sessions: 27,
    prompts: [
      'Fix the rounding of cart totals',
      'Make the checkout form work by keyboard',
      'Speed up the product search',
      'The café menu page shows stale prices',
      'Add tests for discount codes',
      'Upgrade the payment client',
    ],
    names: ['Checkout redesign'],
  },
  {
    project: 'code/blog',
    profile: 'default',
    days: [12, 45],
    sessions: 5,
    prompts: ['Add an RSS feed', 'Resize images at build time', '日本語の記事の改行を直して'],
  },
  {
    project: 'code/old-prototype',
    profile: 'default',
    deleted: true,
    days: [21, 19],
    sessions: 7,
    prompts: ['Sketch a sync protocol for offline notes', 'Try SQLite in the browser', 'Compare two merge strategies'],
    names: ['Sync design notes'],
  },
  {
    project: 'code/shop',
    profile: 'default',
    headless: true,
    days: [1, 4],
    sessions: 8,
    prompts: ['Summarise the commits since yesterday', 'Write a commit message for this diff'],
  },
];

/** The prompts of Codex's threads in `code/shop`, newest first. */
export const CODEX_PROMPTS = [
  'Cache the shipping rates',
  'Find out why the basket test is flaky',
  'Draft the release notes',
];

/** What the demo looks for. */
export const SOUGHT_WORDS = ['invoice', 'export'];

export const FOLLOW_UPS = [
  'Run the tests',
  'That fails on an empty list; handle it',
  'Explain the last change',
  'Now update the docs',
  'Use a clearer name for that helper',
];
