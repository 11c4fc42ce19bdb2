// Writes schemas/ from the TypeScript types. With --check, fails if the files differ from that.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createGenerator } from 'ts-json-schema-generator';

const OUTPUTS = 'src/model/outputs.ts';

/** Each exported `…Output` type is the `--json` of one command. */
const outputs = [...readFileSync(OUTPUTS, 'utf8').matchAll(/^export (?:interface|type) (\w+)Output\b/gm)].map(
  ([, name]) => ({
    name: name.replace(/(?<=.)[A-Z]/g, '-$&').toLowerCase(),
    type: `${name}Output`,
  }),
);

const generator = createGenerator({
  path: 'src/model/{policy-file,outputs}.ts',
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
