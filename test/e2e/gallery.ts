// Draws the pictures of docs/charts.md with `aggscope chart`. Run `npm run build`, and then `node test/e2e/gallery.ts`.
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import charts from '../../docs/gallery/charts.json' with { type: 'json' };
import { COMMAND, ROOT, startServer } from './harness/server.ts';

const dataDir = await mkdtemp(join(tmpdir(), 'aggscope-gallery-'));
try {
  const server = await startServer({ dataDir });
  await Promise.all(['car-sales', 'web-logs'].map((name) => server.importSample(name))).finally(() =>
    server.stop(),
  );
  for (const [name, { index, flags = [], ...request }] of Object.entries(charts)) {
    const out = join(ROOT, 'docs/gallery', name);
    const options = ['--out', out, '--width', '640', '--height', '400', '--data-dir', dataDir, ...flags];
    execFileSync(process.execPath, [COMMAND, 'chart', index, '-', ...options], {
      input: JSON.stringify({ size: 0, ...request }),
    });
  }
} finally {
  await rm(dataDir, { recursive: true, force: true });
}
