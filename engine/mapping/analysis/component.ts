import { z } from 'zod';
import { at, badRequest, type RequestPath } from '../../protocol/errors.ts';
import { getOwn, type JsonObject } from '../../protocol/json.ts';
import { oneOrMany, parseOptions } from '../../protocol/options.ts';
import { didYouMean } from '../../protocol/suggestions.ts';
import type { Analyzer } from './token.ts';

/** Parses a definition's options, and refuses any that `shape` does not name. */
export type ReadOptions = <Shape extends z.ZodRawShape>(shape: Shape) => z.output<z.ZodObject<Shape>>;

/** Builds one type of analyzer, tokenizer or filter. `upstream` is the chain before a token filter. */
export type Factory<Component> = (read: ReadOptions, upstream?: Analyzer) => Component;

export type Factories<Component> = Readonly<Record<string, Factory<Component>>>;

export const strings = () => oneOrMany(z.string());

/** Builds the component that `{type, ...options}` defines. */
export function build<Component>(
  kind: string,
  factories: Factories<Component>,
  definition: JsonObject,
  path: RequestPath,
  upstream?: Analyzer,
): Component {
  const { type, ...options } = definition;
  if (typeof type !== 'string') throw badRequest(`a ${kind} must have a [type]`, path);
  const factory = getOwn(factories, type);
  if (!factory)
    throw badRequest(`unknown ${kind} [${type}]${didYouMean(type, Object.keys(factories))}`, path);
  const file = Object.keys(options).find((name) => name.endsWith('_path'));
  if (file)
    throw badRequest(`[${file}] names a file on a server; give its entries in the settings instead`, path);
  let unread = Object.keys(options).length > 0;
  const read: ReadOptions = (shape) => {
    unread = false;
    return parseOptions(z.strictObject(shape), options, path);
  };
  const component = at(path, () => factory(read, upstream));
  if (unread) read({});
  return component;
}
