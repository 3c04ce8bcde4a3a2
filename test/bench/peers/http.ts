import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';

const agent = new Agent({ keepAlive: true });

/** One call on a kept connection. `fetch` would add a third of a millisecond to both servers' times. */
export async function call(origin: string, method: string, path: string, body?: object | string) {
  const isText = typeof body === 'string';
  const content = isText ? body : JSON.stringify(body ?? {});
  const headers = { 'content-type': isText ? 'application/x-ndjson' : 'application/json' };
  const response = await new Promise<import('node:http').IncomingMessage>((resolve, reject) => {
    request(origin + path, { method, headers, agent }, resolve)
      .on('error', reject)
      .end(body === undefined ? undefined : content);
  });
  const answer = await text(response);
  if (response.statusCode >= 300) throw new Error(`${method} ${path}: ${answer.slice(0, 300)}`);
  return JSON.parse(answer);
}
