import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { EngineError } from '../protocol/errors.ts';

const BUILT_PAGE = join(
  import.meta.dirname,
  import.meta.url.endsWith('.ts') ? '../../dist' : '../..',
  'renderer',
);

/** Monaco, Mantine and ECharts set inline styles. Nothing else may come from anywhere but the page's own host. */
const POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Serves the window's page at `/_app/`. An asset's name holds no separator, so it cannot leave its folder. */
export function pageRoutes(folder = BUILT_PAGE) {
  async function serve(file: string, cacheControl: string): Promise<Response> {
    const content = await readFile(join(folder, file)).catch(() => {
      const reason = `the page has no file [${file}]; in a checkout, run [npm run build]`;
      throw new EngineError(404, 'resource_not_found_exception', reason);
    });
    return new Response(content, {
      headers: {
        'content-type': getMimeType(file) ?? 'application/octet-stream',
        'content-security-policy': POLICY,
        'cache-control': cacheControl,
        'cross-origin-opener-policy': 'same-origin',
        'referrer-policy': 'same-origin',
        'x-content-type-options': 'nosniff',
      },
    });
  }

  return new Hono()
    .on('GET', ['/_app', '/_app/'], (c) =>
      new URL(c.req.url).pathname === '/_app' ? c.redirect('/_app/') : serve('index.html', 'no-store'),
    )
    // An asset's name holds a hash of its content.
    .get('/_app/assets/:name{[\\w-][\\w.-]*}', (c) =>
      serve(`assets/${c.req.param('name')}`, 'private, max-age=31536000, immutable'),
    );
}
