import { defineConfig, type OxlintOverride } from 'oxlint';

/** The engine's folders. Each may import only those before it. */
const LAYERS = [
  'protocol',
  'threads',
  'storage',
  'columns',
  'mapping',
  'segment',
  'script',
  'values',
  'query',
  'hits',
  'aggregations',
  'search',
  'ingest',
  'indices',
  'cluster',
  'charts',
  'api',
  'worker',
  'cli',
];

/** The folders that the window loads too, so they hold no Node imports. */
const PORTABLE = ['protocol', 'charts'];

function forbid(files: string, regexes: string[], message: string): OxlintOverride {
  const patterns = regexes.map((regex) => ({ regex, message }));
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

function layer(name: string, position: number): OxlintOverride {
  const portable = PORTABLE.includes(name);
  const closed = LAYERS.filter((other, at) => at > position || (portable && !PORTABLE.includes(other)));
  const folders = `^(\\.\\./)+(${[...closed, 'electron', 'renderer'].join('|')})/`;
  const message = 'An engine folder imports only those above it: see docs/architecture.md.';
  return forbid(`engine/${name}/**`, portable ? [folders, '^node:'] : [folders], message);
}

const hostOnly = LAYERS.filter((name) => !PORTABLE.includes(name));

export default defineConfig({
  plugins: ['typescript', 'unicorn', 'oxc', 'import', 'react', 'vitest'],
  categories: { correctness: 'error' },
  ignorePatterns: ['dist', 'release'],
  rules: {
    eqeqeq: 'error',
    'no-var': 'error',
    'prefer-const': 'error',
    'import/no-cycle': 'error',
    'typescript/no-explicit-any': 'error',
    'typescript/ban-ts-comment': 'error',
    'typescript/no-misused-promises': 'error',
    'typescript/no-unnecessary-type-assertion': 'error',
    'react/rules-of-hooks': 'error',
    'vitest/valid-expect': ['error', { maxArgs: 2 }],
    // It warns of what the React Compiler cannot memoise, and we do not use that.
    'react/incompatible-library': 'off',
    // A `test` that has fixtures is imported from our own harness, where the rule does not look for it.
    'vitest/no-standalone-expect': [
      'error',
      { additionalTestBlockFunctions: ['test', 'test.runIf', 'test.skipIf'] },
    ],
  },
  overrides: [
    ...LAYERS.map(layer),
    { files: ['test/**'], rules: { 'react/rules-of-hooks': 'off' } },
    forbid(
      'renderer/**',
      [`/engine/(${hostOnly.join('|')})/`, '^node:'],
      'The window imports only engine/protocol and engine/charts.',
    ),
  ],
});
