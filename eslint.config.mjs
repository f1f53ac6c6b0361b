import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The engine's folders in the order that data flows through them. */
const LAYERS = {
  support: [],
  expr: ['support'],
  ir: ['support', 'expr'],
  formats: ['support', 'expr'],
  solver: ['support', 'expr', 'formats'],
  memory: ['support', 'expr', 'ir'],
  exec: ['support', 'expr', 'ir', 'solver', 'memory'],
};
const ENGINE = [...Object.keys(LAYERS), 'compile', 'libc', 'inputs', 'inspect', 'findings', 'search', 'debug'];

const EDITOR = { regex: '^vscode$|^vscode-languageclient|/extension/', message: 'Only extension/ knows the editor.' };
const PROTOCOLS = { regex: '^vscode-|^@vscode/|/server/', message: 'The engine knows no protocol.' };
const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

export default defineConfig(
  { ignores: ['dist', '.tools', '.vscode-test', 'test-results'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['engine/**', 'server/**', 'extension/**'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      eqeqeq: 'error',
    },
  },
  {
    files: ['test/editor/suite/**'],
    languageOptions: { sourceType: 'commonjs', globals: globals.mocha },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  forbid(['server/**'], EDITOR),
  forbid(['engine/**'], EDITOR, PROTOCOLS),
  Object.entries(LAYERS).map(([layer, below]) => {
    const above = ENGINE.filter((other) => other !== layer && !below.includes(other));
    const message = `${layer}/ may import only from: ${below.join(', ')}.`;
    return forbid([`engine/${layer}/**`], EDITOR, PROTOCOLS, { regex: `^(\\.\\./)+(${above.join('|')})/`, message });
  }),
);
