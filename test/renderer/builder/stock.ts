import { parseJson, stringifyJson } from '../../../engine/protocol/json.ts';
import { describeKinds } from '../../../engine/search/describe.ts';
import { descendantsOf, outlineOf } from '../../../renderer/features/builder/model/outline.ts';

/** As the window receives them. */
export const kinds = parseJson(stringifyJson(describeKinds()));

const field = (name, type, nestedUnder?) => ({ name, type, aggregatesAs: name, nestedUnder });

export const stock = {
  kinds,
  fields: [
    field('order_id', 'long'),
    field('day', 'date'),
    field('region', 'keyword'),
    field('total', 'double'),
    { name: 'lines', type: 'nested' },
    field('lines.sku', 'keyword', 'lines'),
    field('lines.price', 'double', 'lines'),
  ],
};

/** The aggregation of that name, or the root. */
export function find(text, name?) {
  const root = outlineOf(text, kinds);
  return name === undefined ? root : descendantsOf(root).find((branch) => branch.name === name);
}

export const request = (aggs) => JSON.stringify({ aggs }, null, 2);
export const aggsOf = ({ text }) => JSON.parse(text).aggs;
