import { Hono, type Context } from 'hono';
import { EngineError } from '../../protocol/errors.ts';
import type { ScrollPosition } from '../../search/scroll.ts';
import { rawCall } from '../calls.ts';
import type { Host } from '../host.ts';
import { json, respond } from '../responses.ts';
import { anywhere } from './paths.ts';
import { isPoint } from './points-in-time.ts';

const SCROLL = ['/_search/scroll', '/_search/scroll/:id'];

/** A scroll is a pin on its snapshots, which keeps its position. Mount these before the routes of `_search`. */
export function scrollRoutes(host: Host) {
  const { readers } = host;
  const { pins } = host.upkeep;

  async function open(context: Context) {
    const id = crypto.randomUUID();
    const call = await rawCall(context);
    return host.cancellable(context.req.raw, async (signal) => {
      const { reply, snapshots, next, keepAliveMillis } = await readers.run(
        'openScroll',
        { call, id },
        { signal },
      );
      pins.hold(snapshots, keepAliveMillis, id).state = next;
      return respond(reply);
    });
  }

  async function nextPage(context: Context) {
    const call = await rawCall(context);
    const { ids, keepAliveMillis } = await readers.run('nameScrolls', call);
    const pin = pins.find(ids[0], keepAliveMillis);
    if (!pin || isPoint(pin)) {
      const reason = `there is no scroll [${ids[0]}]: it has expired or was cleared, or its index is gone`;
      throw new EngineError(404, 'search_context_missing_exception', reason);
    }
    const { id, snapshots } = pin;
    const position = pin.state as ScrollPosition;
    // Pinned again, in case it expires while the page is made.
    const { reply, next } = await pins.during(snapshots, () =>
      host.cancellable(context.req.raw, (signal) =>
        readers.run('continueScroll', { call, id, snapshots, position }, { signal }),
      ),
    );
    pin.state = next;
    return respond(reply);
  }

  async function clear(context: Context) {
    const { ids } = await readers.run('nameScrolls', await rawCall(context));
    const all = ids.includes('_all');
    const freed = pins
      .expiring()
      .filter((pin) => !isPoint(pin) && (all || ids.includes(pin.id)) && pins.release(pin.id));
    const status = all || freed.length > 0 ? 200 : 404;
    return json({ succeeded: true, num_freed: freed.length }, { status });
  }

  return new Hono()
    .on(['GET', 'POST'], SCROLL, nextPage)
    .on('DELETE', SCROLL, clear)
    .on(['GET', 'POST'], anywhere('/_search'), (context, search) =>
      context.req.query('scroll') === undefined ? search() : open(context),
    );
}
