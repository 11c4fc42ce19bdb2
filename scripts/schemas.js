// Writes schemas/ from the TypeScript types. With --check, fails if the files differ from that.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { createGenerator } from 'ts-json-schema-generator';

/** Each file there, such as `policy-test.ts`, exports the type of one `--json`, such as `PolicyTestOutput`. */
const outputs = readdirSync('src/model/outputs').map((file) => {
  const name = basename(file, '.ts');
  return { name, type: `${name.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase())}Output` };
});

const settings = { tsconfig: 'tsconfig.json', skipTypeCheck: true, topRef: false, sortProps: false };
const exact = createGenerator({ ...settings, path: 'src/model/{policy-file.ts,outputs/*.ts}' });
// A record of an earlier release may have keys that nothing reads any more.
const open = createGenerator({ ...settings, path: 'src/model/stored/record-types.ts', additionalProperties: true });

for (const { name, type, generator = exact } of [
  { name: 'policy', type: 'PolicyFile' },
  { name: 'stored', type: 'StoredRecords', generator: open },
  ...outputs,
]) {
  const file = `schemas/${name}.schema.json`;
  const text = `${JSON.stringify(generator.createSchema(type), null, 2)}\n`;
  if (!process.argv.includes('--check')) writeFileSync(file, text);
  else if (!existsSync(file) || readFileSync(file, 'utf8') !== text) {
    console.error(`${file} differs from the type ${type}: run "npm run schemas"`);
    process.exitCode = 1;
  }
}
