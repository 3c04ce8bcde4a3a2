import { Hono } from 'hono';
import type { Host } from '../host.ts';

export function searchRoutes(host: Host) {
  return new Hono()
    .on(['GET', 'POST'], ['/_search', '/:index/_search'], host.read('search'))
    .on(['GET', 'POST'], ['/_count', '/:index/_count'], host.read('count'))
    .get('/_app/schema', host.read('schema'));
}
