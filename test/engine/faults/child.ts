// An engine in a process of its own, which tests can kill or confine. It answers requests sent by `startChild`.
import { openEngine } from '../../../engine/api/engine.ts';

const engine = openEngine({ dataDir: process.argv[2], threads: 1, memoryBytes: 256 * 2 ** 20 });

async function answer({ id, method, path, body }) {
  const response = await engine.fetch(new Request(`http://localhost${path}`, { method, body }));
  process.send!({ id, status: response.status, text: await response.text() });
}

process.on('message', (message) => void answer(message));
process.on('disconnect', () => void engine.close());
