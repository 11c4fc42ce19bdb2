import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const PURE = 'Planning is pure: take the time and the machine as arguments.';

const CLIENT_NAME =
  /\.(?:jsonl|bak|claude|credentials)\b|\b(?:plans|memory|tool-results|subagents|file-history|todos|jobs)\W?\x2f|\x2f(?:projects|plans|memory|tool-results|subagents|file-history)\b|^projects\W?\x2f(?!$)|paste-cache|MEMORY\.md|settings(?:\.local)?\.json/;
const VAULT_NAME = /\b(?:archived|borrowed|versions)\W?\x2f|\x2f(?:archived|borrowed|versions)\b|profile\.json/;

/** Forbids the names in strings, templates and regular expressions. Text with a space is a message, and may mention them. */
function keepNamesIn(folder, names) {
  const spelled = (node, field) => `${node}[${field}=${names}]:not([${field}=/ /])`;
  return [
    `${spelled('Literal', 'value')}:not(ImportDeclaration > *, ExportNamedDeclaration > *, ImportExpression > *)`,
    `Literal[regex.pattern=${names}]`,
    `TemplateLiteral:not(:has(> TemplateElement[value.raw=/ /])) > TemplateElement[value.raw=${names}]`,
  ].map((selector) => ({
    selector,
    message: `Only ${folder} spells this name. Ask src/agents/names.ts, or src/inventory/vault/slots.ts.`,
  }));
}
const CLIENT_NAMES = keepNamesIn("an agent's folder", CLIENT_NAME);
const VAULT_NAMES = keepNamesIn('src/inventory/vault', VAULT_NAME);

export default defineConfig(
  { ignores: ['dist', '.stryker-tmp', 'reports'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/cli/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['env', 'argv'].map((property) => ({ object: 'process', property, message: 'Only src/cli reads this.' })),
      ],
    },
  },
  {
    files: ['src/**/*.ts'],
    // The demo plays the client, and the paths that version 0.1 stored keep their spelling whatever changes.
    ignores: ['src/demo/{home,session,codex-thread}.ts', 'src/model/**/format-1-paths.ts'],
    rules: { 'no-restricted-syntax': ['error', ...CLIENT_NAMES, ...VAULT_NAMES] },
  },
  // The audit log's files end in .jsonl too, and the vault has a projects/ folder too.
  {
    files: [
      'src/agents/*/**',
      'src/agents/names.ts',
      'src/model/slots.ts',
      'src/state/audit-reader.ts',
      'src/system/file-content.ts',
    ],
    rules: { 'no-restricted-syntax': ['error', ...VAULT_NAMES] },
  },
  { files: ['src/inventory/vault/**'], rules: { 'no-restricted-syntax': ['error', ...CLIENT_NAMES] } },
  {
    files: ['test/**/*.ts'],
    extends: [tseslint.configs.recommended],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "CallExpression[callee.property.name='throws'][arguments.1.type='Literal']:not([arguments.1.regex])",
          message: 'uvu takes a string here for a label, and passes on any error. Give a RegExp or a function.',
        },
      ],
    },
  },
  {
    files: [
      'src/{rules,actions,planner,model}/**/*.ts',
      'src/agents/*/upkeep/**/*.ts',
      'src/**/{slots,names,naming}.ts',
    ],
    rules: {
      'no-restricted-globals': ['error', { name: 'process', message: PURE }],
      'no-restricted-properties': ['error', { object: 'Date', property: 'now', message: PURE }],
    },
  },
);
