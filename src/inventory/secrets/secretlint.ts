import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

export interface Match {
  value: string;
  start: number;
}

// The core's profiler has no switch, keeps every mark for good, and goes through them all at each new one.
const core = createRequire(import.meta.url).resolve('@secretlint/core');
const profiler = pathToFileURL(createRequire(core).resolve('@secretlint/profiler')).href;
const { secretLintProfiler } = (await import(profiler)) as { secretLintProfiler: { mark: () => void } };
secretLintProfiler.mark = () => undefined;

/** Runs one rule of the preset. The whole preset would obey a `secretlint-disable` comment in the text. */
export async function lint(content: string, [name, message]: readonly [string, string]): Promise<Match[]> {
  const id = `@secretlint/secretlint-rule-${name}`;
  const rule = rules.find(({ meta }) => meta.id === id);
  if (!rule) throw new Error(`secretlint's preset has no rule ${id}`);
  const { messages } = await lintSource({
    source: { content, filePath: 'excerpt.txt', ext: '.txt', contentType: 'text' },
    options: { config: { rules: [{ id, rule, options: { enableIDScanRule: message === 'AWSAccessKeyID' } }] } },
  });
  // Some rules get the end of the range wrong, but each gives the value as the first of its data.
  return messages.flatMap(({ messageId, data = {}, range }) =>
    messageId === message ? { value: String(Object.values(data)[0]), start: range[0] } : [],
  );
}
