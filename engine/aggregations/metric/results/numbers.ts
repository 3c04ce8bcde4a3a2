import { badRequest } from '../../../protocol/errors.ts';
import { getOwn, type JsonObject } from '../../../protocol/json.ts';
import { notationOf, type ValueOptions } from '../../../values/open.ts';
import type { Values } from '../../../values/values.ts';
import type { Collector } from '../../framework/kind.ts';

export type Printer = ((value: number) => string) | undefined;

/** The part of a collector that gathers and merges. A metric adds how its numbers are read. */
export type Accumulator<State = unknown> = Pick<Collector<State>, 'grow' | 'collect' | 'state' | 'merge'>;

/** Reads one number for an owner; NaN where it has none. */
export type Reading = (owner: number) => number;

export const printerOf = (values: Values, options: ValueOptions): Printer =>
  values.numbers?.printer(notationOf(options));

/** Writes a number under `name`: null for none, and beside it its text, if there is a format. */
export function writeNumber(body: JsonObject, name: string, value: number, print: Printer): JsonObject {
  body[name] = Number.isNaN(value) ? null : Number.isFinite(value) ? value : String(value);
  if (print && Number.isFinite(value)) body[`${name}_as_string`] = print(value);
  return body;
}

export function metric<State>(
  accumulator: Accumulator<State>,
  own: Omit<Collector, keyof Accumulator>,
): Collector<State> {
  return {
    grow: (owners) => accumulator.grow(owners),
    collect: (batch) => accumulator.collect(batch),
    state: () => accumulator.state(),
    merge: (state, owners) => accumulator.merge(state, owners),
    ...own,
  };
}

/** Several accumulators that are driven as one. */
export function together(...parts: readonly Accumulator[]): Accumulator<unknown[]> {
  return {
    grow: (owners) => parts.forEach((part) => part.grow(owners)),
    collect: (batch) => parts.forEach((part) => part.collect(batch)),
    state: () => parts.map((part) => part.state()),
    merge: (states, owners) => parts.forEach((part, at) => part.merge(states[at], owners)),
  };
}

/** Serves `Collector.value` from a metric's named numbers. */
export const readingsByName =
  (readings: Readonly<Record<string, Reading>>) =>
  (name = 'value') => {
    const reading = getOwn(readings, name);
    if (reading) return reading;
    throw badRequest(`this metric has no [${name}]; name one of [${Object.keys(readings).join(', ')}]`);
  };

/** A metric whose answer is one `value`. */
export function singleValue<State>(
  accumulator: Accumulator<State>,
  read: Reading,
  print?: Printer,
): Collector<State> {
  return metric(accumulator, {
    value: readingsByName({ value: read }),
    result: (owner) => ({ body: writeNumber({}, 'value', read(owner), print) }),
  });
}

/** Serves `Collector.value` from a metric that works out all its numbers at once. */
export function readingsOf<Name extends string>(
  names: readonly Name[],
  read: (owner: number) => Record<Name, number>,
) {
  return readingsByName(
    Object.fromEntries(names.map((name) => [name, (owner: number) => read(owner)[name]])),
  );
}
