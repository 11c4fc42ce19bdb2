// A plan's file name has words of the prompt, so the audit log has a hash in its place. As long as the file is at
// one end of a logged step, its folder gives the name back; once it is gone, the name is gone too.
import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import { PLAN_FOLDERS } from '../agents/names.js';
import { unique } from '../model/collections.js';
import { destinationOf, subjectOf } from '../model/step.js';
import type { LoggedRun } from '../model/stored/audit.js';
import { listableNamesIn } from '../system/trees.js';
import { VERSIONS } from '../inventory/vault/slots.js';

/** In a profile or the vault, among the vault's versions, and in the trash or under a hidden name. */
const PLAN_NAME = new RegExp(
  String.raw`(/(?:${PLAN_FOLDERS.join('|')})/(?:[0-9a-f-]{36}\.)?|/${VERSIONS}/[0-9a-f-]{36}\.\d+\.|\d-plan\.)([\w-]+)\.md\b`,
  'g',
);
const MASK = /\{plan-[0-9a-f]{16}\}/g;

const maskOf = (slug: string): string => `{plan-${createHash('sha256').update(slug).digest('hex').slice(0, 16)}}`;
const slugsIn = (text: string): string[] => [...text.matchAll(PLAN_NAME)].map(([, , slug = '']) => slug);

export function maskPlanNames<T>(value: T): T {
  const json = JSON.stringify(value);
  const masked = json.replace(PLAN_NAME, (_, before: string, slug: string) => `${before}${maskOf(slug)}.md`);
  return masked === json ? value : (JSON.parse(masked) as T);
}

/** What a trashed or hidden name must end in for the plan at that path to be found again. Undefined for any other file. */
export function planSuffixOf(path: string): string | undefined {
  const [slug] = path.endsWith('.md') ? slugsIn(path) : [];
  return slug === undefined ? undefined : `plan.${slug}.md`;
}

export function withPlanNames(run: LoggedRun): LoggedRun {
  const paths = run.actions.flatMap(({ steps }) =>
    steps.flatMap((step) => [subjectOf(step), destinationOf(step) ?? '', step.op === 'drop' ? step.twin : '']),
  );
  const folders = unique(paths.flatMap((path) => (path.includes('{plan-') ? dirname(path) : [])));
  if (folders.length === 0) return run;
  const slugs = folders.flatMap((folder) => listableNamesIn(folder).flatMap((name) => slugsIn(`${folder}/${name}`)));
  const known = new Map(slugs.map((slug) => [maskOf(slug), slug]));
  const reveal = <T>(value: T): T => JSON.parse(JSON.stringify(value).replace(MASK, (it) => known.get(it) ?? it)) as T;
  return { ...run, actions: run.actions.map(reveal) };
}
