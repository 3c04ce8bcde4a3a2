import { Hono } from 'hono';
import type { Host } from '../host.ts';

export function scriptRoutes(host: Host) {
  return new Hono()
    .on(['GET', 'POST'], '/_scripts/painless/_execute', host.read('executeScript'))
    .on(['PUT', 'POST'], ['/_scripts/:id', '/_scripts/:id/:context'], host.read('putScript'))
    .get('/_scripts/:id', host.read('getScript'))
    .delete('/_scripts/:id', host.read('deleteScript'));
}
