import { badRequest } from '../../protocol/errors.ts';
import { isJsonObject, type Json } from '../../protocol/json.ts';
import { flag, integer, scalar } from '../../protocol/options.ts';
import { defineFieldType, misfit, type Field, type TermCodec } from '../field.ts';
import { valueOptions } from './shared-options.ts';
import { stringCodec } from './strings.ts';

/** Parts a stored term's key from its value. */
const SEPARATOR = '\0';

/** The values under `key`, or under every key. */
function valuesCodec(longest: number, key?: string): TermCodec {
  return {
    ...stringCodec,
    adjust(term) {
      const end = term.indexOf(SEPARATOR);
      const isWanted = key === undefined || (end === key.length && term.startsWith(key));
      return isWanted && term.length - end - 1 <= longest ? term.slice(end + 1) : undefined;
    },
  };
}

/** A whole object in one column, whose terms are each a dotted key and a value. Searches see the values. */
export const flattened = defineFieldType({
  options: valueOptions.omit({ fields: true, copy_to: true }).extend({
    depth_limit: integer().default(20),
    ignore_above: integer().optional(),
    null_value: scalar().nullish(),
    eager_global_ordinals: flag().optional(),
  }),
  codec({ depth_limit: deepest, ignore_above: longest = Infinity, null_value: nullValue }) {
    function* terms(value: Json | undefined, keys: readonly string[]): Generator<[string, Json]> {
      if (keys.length > deepest)
        throw badRequest(`the object is deeper than its [depth_limit] of ${deepest}`);
      if (keys.at(-1)?.includes(SEPARATOR)) throw badRequest('a key must not hold the character \\0');
      if (Array.isArray(value)) {
        for (const item of value) yield* terms(item, keys);
      } else if (isJsonObject(value)) {
        for (const [key, inner] of Object.entries(value)) yield* terms(inner, [...keys, key]);
      } else {
        const leaf = value ?? nullValue ?? null;
        if (leaf !== null) yield ['', `${keys.join('.')}${SEPARATOR}${leaf}`];
      }
    }
    return {
      ...valuesCodec(longest),
      isOneValue: isJsonObject,
      spread(source) {
        if (isJsonObject(source)) return [...terms(source, [])];
        if (source === nullValue) return [];
        throw misfit(source, 'an object');
      },
    };
  },
});

/** The field that `labels.release` means, where `labels` is flattened. */
export function keyedField(root: Field, name: string): Field {
  const longest = Number(root.options.ignore_above ?? Infinity);
  return { ...root, name, codec: valuesCodec(longest, name.slice(root.name.length + 1)) };
}
