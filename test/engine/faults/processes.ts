import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

/** Starts an engine in another process, through the command `wrapper` if there is one. */
export function startChild(dataDir: string, wrapper: string[] = []) {
  const [command, ...rest] = [...wrapper, process.execPath, join(import.meta.dirname, 'child.ts'), dataDir];
  const child = spawn(command, rest, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
  const exited = once(child, 'exit');
  const waiting = new Map();
  let lastId = 0;
  child.on('message', ({ id, ...answer }) => waiting.get(id)(answer));

  /** Resolves to undefined if the process dies first. An answer that is not one JSON value stays text. */
  async function send(method: string, path: string, content?: unknown) {
    const body = typeof content === 'string' ? content : JSON.stringify(content);
    const answered = new Promise((resolve) => waiting.set(++lastId, resolve));
    child.send({ id: lastId, method, path, body }, () => {});
    const answer = await Promise.race([answered, exited.then(() => undefined)]);
    if (!answer) return undefined;
    const { status, text } = answer;
    return { status, body: /^[[{].*[\]}]$/.test(text) ? JSON.parse(text) : text };
  }

  return {
    pid: child.pid,
    send,
    kill: () => child.kill('SIGKILL') && exited,
    close: () => (child.disconnect(), exited),
  };
}
