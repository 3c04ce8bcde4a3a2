import { Hono, type Context } from 'hono';
import { rawCall } from '../calls.ts';
import type { Dialect, OpenPoints } from '../endpoints/points-in-time.ts';
import type { Host } from '../host.ts';
import type { Pin, Pins } from '../pins.ts';
import { json, respond } from '../responses.ts';
import { INDEX } from './paths.ts';

const PREFIX = 'pit-';

/** What the pin of a point in time keeps. */
interface Point {
  readonly dialect: Dialect;
  readonly created: number;
  readonly keepAliveMillis: number;
}

export const isPoint = ({ id }: Pin) => id.startsWith(PREFIX);

/** The open points in time whose ids occur in a body. The host finds them so, because it parses nothing. */
export function pointsIn(body: Uint8Array, pins: Pins): OpenPoints {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  const named = pins.expiring().filter((pin) => isPoint(pin) && bytes.includes(pin.id));
  return new Map(named.map(({ id, snapshots, state }) => [id, { snapshots, ...(state as Point) }]));
}

export function pointRoutes(host: Host) {
  const { readers } = host;
  const { pins } = host.upkeep;
  const points = () => pins.expiring().filter(isPoint);

  const open = (dialect: Dialect) => async (context: Context) => {
    const id = PREFIX + crypto.randomUUID();
    const call = await rawCall(context);
    const { reply, snapshots, keepAliveMillis } = await readers.run('openPoint', { call, id, dialect });
    const point: Point = { dialect, created: Date.now(), keepAliveMillis };
    pins.hold(snapshots, keepAliveMillis, id).state = point;
    return respond(reply);
  };

  const named = async (context: Context, dialect: Dialect) =>
    readers.run('namePoints', { call: await rawCall(context), dialect });
  const close = (id: string) => id.startsWith(PREFIX) && pins.release(id);

  /** To OpenSearch, closing one that is already gone is a success. */
  function closeEach(ids: readonly string[]) {
    for (const id of ids) close(id);
    return json({ pits: ids.map((id) => ({ successful: true, pit_id: id })) });
  }

  function describe({ id, state }: Pin) {
    const { created, keepAliveMillis } = state as Point;
    return { pit_id: id, creation_time: created, keep_alive: keepAliveMillis };
  }

  return new Hono()
    .post(`${INDEX}/_pit`, open('elasticsearch'))
    .delete('/_pit', async (context) => {
      const freed = (await named(context, 'elasticsearch')).filter(close).length;
      return json({ succeeded: true, num_freed: freed }, { status: freed > 0 ? 200 : 404 });
    })
    .post(`${INDEX}/_search/point_in_time`, open('opensearch'))
    .delete('/_search/point_in_time', async (context) => closeEach(await named(context, 'opensearch')))
    .delete('/_search/point_in_time/_all', () => closeEach(points().map(({ id }) => id)))
    .get('/_search/point_in_time/_all', () => json({ pits: points().map(describe) }));
}
