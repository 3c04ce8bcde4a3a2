import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type EnvironmentOptions } from 'vite';

const path = (relative: string) => resolve(import.meta.dirname, relative);

/** Code for Node and Electron. Every module keeps its path under `dist/`, so relative URLs hold in both trees. */
function forNode(input: string[], format: 'es' | 'cjs', extension: string): EnvironmentOptions {
  return {
    consumer: 'server',
    resolve: { external: true },
    build: {
      target: 'node24',
      outDir: path('dist'),
      emptyOutDir: false,
      copyPublicDir: false,
      minify: false,
      rolldownOptions: {
        input: input.map(path).filter(existsSync),
        output: {
          format,
          preserveModules: format === 'es',
          preserveModulesRoot: path('.'),
          entryFileNames: format === 'es' ? `[name]${extension}` : `electron/[name]${extension}`,
        },
      },
    },
  };
}

export default defineConfig({
  root: path('renderer'),
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  builder: {},
  environments: {
    client: {
      build: {
        outDir: path('dist/renderer'),
        emptyOutDir: true,
        reportCompressedSize: false,
        // The page's content security policy allows no font in a data: URL.
        assetsInlineLimit: 0,
        // Monaco is one large chunk, loaded from this computer and only when it is shown.
        chunkSizeWarningLimit: 4096,
      },
    },
    node: forNode(['engine/cli/main.ts', 'engine/worker/main.ts', 'electron/main.ts'], 'es', '.js'),
  },
});
