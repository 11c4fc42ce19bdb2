// Writes schemas/ from the TypeScript types. With --check, fails if the files differ from that.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { createGenerator } from 'ts-json-schema-generator';

/** Each file there, such as `policy-test.ts`, exports the type of one `--json`, such as `PolicyTestOutput`. */
const outputs = readdirSync('src/model/outputs').map((file) => {
  const name = basename(file, '.ts');
  return { name, type: `${name.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase())}Output` };
});

const generator = createGenerator({
  path: 'src/model/{policy-file.ts,outputs/*.ts}',
  tsconfig: 'tsconfig.json',
  skipTypeCheck: true,
  topRef: false,
  sortProps: false,
});

for (const { name, type } of [{ name: 'policy', type: 'PolicyFile' }, ...outputs]) {
  const file = `schemas/${name}.schema.json`;
  const text = `${JSON.stringify(generator.createSchema(type), null, 2)}\n`;
  if (!process.argv.includes('--check')) writeFileSync(file, text);
  else if (!existsSync(file) || readFileSync(file, 'utf8') !== text) {
    console.error(`${file} differs from the type ${type}: run "npm run schemas"`);
    process.exitCode = 1;
  }
}
