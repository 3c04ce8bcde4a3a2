import { createHash } from 'node:crypto';
import { existsSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type EnvironmentOptions } from 'vite';

const path = (relative: string) => resolve(import.meta.dirname, relative);

const SETTINGS = ['package.json', 'package-lock.json', 'vite.config.ts'];

/** The parts of `dist/`. Each is built again, from nothing, only when one of its sources has changed. */
const PARTS = [
  {
    name: 'engine',
    sources: ['engine/**', 'electron/**'],
    outputs: ['dist/engine', 'dist/electron', 'dist/types'],
    environments: ['node', 'threads', 'preload'],
  },
  {
    name: 'renderer',
    sources: ['renderer/**', 'engine/protocol/**', 'engine/charts/**'],
    outputs: ['dist/renderer'],
    environments: ['client'],
  },
];

function fingerprint(patterns: string[]): string {
  const hash = createHash('sha256');
  for (const file of globSync(patterns, { cwd: import.meta.dirname }).sort()) {
    if (statSync(path(file)).isFile()) hash.update(file).update(readFileSync(path(file)));
  }
  return hash.digest('hex');
}

/** Libraries that every start loads. Bundled and shaken, they load in a fraction of the time. */
const BUNDLED = [
  'zod',
  'hono',
  'commander',
  'env-paths',
  'is-safe-filename',
  'fastest-levenshtein',
  'jsonc-parser',
];

/**
 * Code for Node and Electron, bundled because each thread pays for each file that it loads. An entry keeps its
 * path under `dist/`. Shared code goes two folders deep, as `engine/<folder>/<file>.ts` is, so that paths from
 * `import.meta` in such a file hold in both trees.
 */
function forNode(entries: string[], format: 'es' | 'cjs', extension: string): EnvironmentOptions {
  return {
    consumer: 'server',
    resolve: { noExternal: BUNDLED },
    build: {
      target: 'node24',
      outDir: path('dist'),
      emptyOutDir: false,
      copyPublicDir: false,
      minify: false,
      license: format === 'es' && { fileName: `${dirname(entries[0])}/LICENSES.md` },
      rolldownOptions: {
        input: Object.fromEntries(entries.map((entry) => [entry, path(`${entry}.ts`)])),
        // V8 folds a `const` into a hot loop, but loads and checks a `var`, or an import from another chunk.
        optimization: { inlineConst: { mode: 'all', pass: 3 } },
        output: {
          format,
          topLevelVar: false,
          entryFileNames: `[name]${extension}`,
          chunkFileNames: `engine/chunks/[name]-[hash]${extension}`,
        },
      },
    },
  };
}

export default defineConfig({
  root: path('renderer'),
  base: './',
  logLevel: 'warn',
  plugins: [react()],
  worker: { format: 'es' },
  environments: {
    // Monaco is one large chunk, which is loaded lazily and from this computer.
    client: {
      build: {
        // The page's content security policy allows no font in a data: URL.
        assetsInlineLimit: 0,
        // For older browsers, `light-dark()` would be rewritten into a form that misses Mantine's scheme.
        cssTarget: ['chrome140', 'firefox140', 'safari26'],
        outDir: path('dist/renderer'),
        emptyOutDir: false,
        reportCompressedSize: false,
        license: { fileName: 'LICENSES.md' },
        chunkSizeWarningLimit: 8000,
      },
    },
    // Apart from the other entries, a thread's code falls into fewer files.
    threads: forNode(['engine/worker/main'], 'es', '.js'),
    node: forNode(
      ['engine/cli/main', 'engine/api/library', 'electron/main', 'electron/launcher'],
      'es',
      '.js',
    ),
    preload: forNode(['electron/preload'], 'cjs', '.cjs'),
  },
  builder: {
    async buildApp(builder) {
      for (const { name, sources, outputs, environments } of PARTS) {
        const stamp = path(`${outputs[0]}/.fingerprint`);
        const current = fingerprint([...SETTINGS, ...sources]);
        if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) continue;
        console.error(`Building the ${name}...`);
        for (const output of outputs) rmSync(path(output), { recursive: true, force: true });
        for (const environment of environments) await builder.build(builder.environments[environment]);
        writeFileSync(stamp, current);
      }
      // Vite builds everything itself when it finds that nothing was built.
      for (const environment of Object.values(builder.environments)) environment.isBuilt = true;
    },
  },
});
