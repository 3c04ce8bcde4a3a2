import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { badRequest } from '../protocol/errors.ts';
import { filterPaths } from '../protocol/filter-path.ts';
import { isJsonObject, stringifyJson, type Json, type JsonObject } from '../protocol/json.ts';
import { requestJson } from '../protocol/request-json.ts';
import { parseOptions } from '../protocol/options.ts';
import { markWrittenDecimals } from '../script/written-decimals.ts';

/** A request as it crosses from the host to a worker, not yet parsed. */
export interface RawCall {
  readonly method: string;
  /** The route's named parts. */
  readonly parts: Readonly<Record<string, string | undefined>>;
  readonly params: Readonly<Record<string, string | undefined>>;
  readonly body: Uint8Array;
}

export interface Reply {
  readonly status: number;
  readonly body: Uint8Array<ArrayBuffer>;
  readonly contentType: string;
}

export interface Call<Params> extends Omit<RawCall, 'params'> {
  readonly params: Params;
}

/** What an endpoint returns when a 200 with JSON is not the whole answer. A string is sent as plain text. */
export class Outcome {
  readonly status: number;
  readonly content: object | string;

  constructor(status: number, content: object | string) {
    this.status = status;
    this.content = content;
  }
}

/** A URL parameter that is on when it is present, as in `?pretty`. */
export const switchParam = () => z.stringbool({ truthy: ['', 'true'], falsy: ['false'] }).optional();

const everywhere = {
  pretty: switchParam(),
  human: switchParam(),
  error_trace: switchParam(),
  filter_path: z.string().optional(),
  format: z.literal('json').optional(),
};

/** The parameters that every route takes, which say how its answer is written. */
export type Presentation = Omit<z.output<z.ZodObject<typeof everywhere>>, 'format'>;

export function textBody({ body }: Pick<RawCall, 'body'>): string {
  if (!isUtf8(body)) throw badRequest('the body is not UTF-8', [], 'x_content_parse_exception');
  return new TextDecoder().decode(body);
}

/** The body as a JSON object. An empty body is an empty object. */
export function jsonBody(call: Pick<RawCall, 'body'>): JsonObject {
  const json = requestJson(textBody(call));
  if (!isJsonObject(json)) throw badRequest('the body must be a JSON object', [], 'parsing_exception');
  return json;
}

/** As `jsonBody`, for a request that may hold scripts. */
export function scriptedBody(call: Pick<RawCall, 'body'>): JsonObject {
  return markWrittenDecimals(jsonBody(call), new TextDecoder().decode(call.body));
}

export function toReply(result: object, { pretty, filter_path }: Presentation): Reply {
  const { status, content } = result instanceof Outcome ? result : { status: 200, content: result };
  const isText = typeof content === 'string';
  const shown = filter_path && !isText ? filterPaths(content as Json, filter_path) : content;
  const text = isText ? content : pretty ? `${stringifyJson(shown, 2)}\n` : stringifyJson(shown);
  const body = new TextEncoder().encode(text);
  return { status, body, contentType: isText ? 'text/plain; charset=utf-8' : 'application/json' };
}

/** Parses a call's URL parameters. One that `shape` does not name is a 400. */
export function parseParams<Shape extends z.ZodRawShape>(shape: Shape) {
  let schema: z.ZodType | undefined;
  return ({ params }: Pick<RawCall, 'params'>) => {
    schema ??= z.strictObject({ ...everywhere, ...shape });
    return parseOptions(schema, params, ['parameters']) as z.output<z.ZodObject<Shape>> & Presentation;
  };
}

/** A task that answers a route on a worker. */
export function endpoint<Shape extends z.ZodRawShape>(
  shape: Shape,
  answer: (call: Call<z.output<z.ZodObject<Shape>>>) => object,
): (call: RawCall) => Reply {
  const parse = parseParams(shape);
  return (call) => {
    const params = parse(call);
    return toReply(answer({ ...call, params }), params);
  };
}
