import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import { isJsonObject, type Json } from '../../protocol/json.ts';
import { byName, flag, isScalar, oneOrMany } from '../../protocol/options.ts';
import { defineFieldType, misfit, type Field } from '../field.ts';
import { valueOptions } from './shared-options.ts';
import { stringCodec } from './strings.ts';

/** Each parent relation, with its child relations. */
export type Relations = Readonly<Record<string, readonly string[]>>;

export const relationsOf = (field: Field) => field.options.relations as Relations;

export const parentOf = (relations: Relations, child: string) =>
  Object.keys(relations).find((parent) => relations[parent].includes(child));

function spread(relations: Relations, source: Json, id: string | undefined): [string, Json][] {
  const { name, parent: parentId } = isJsonObject(source) ? source : { name: source, parent: undefined };
  const parent = typeof name === 'string' ? parentOf(relations, name) : undefined;
  if (typeof name !== 'string' || (parent === undefined && !Object.hasOwn(relations, name))) {
    throw misfit(source, 'one of the [relations] of the join');
  }
  if (parent !== undefined && !isScalar(parentId))
    throw badRequest(`a [${name}] needs the id of its [parent]`);
  const values: [string, Json][] = [['', name]];
  if (parent !== undefined) values.push([`#${parent}`, parentId!]);
  if (Object.hasOwn(relations, name) && id !== undefined) values.push([`#${name}`, id]);
  return values;
}

/**
 * The field holds each document's relation. For each parent relation there is also a keyword field `field#parent`,
 * in which a parent has its own id and a child its parent's, so that equal terms make a family.
 */
export const join = defineFieldType({
  options: valueOptions.pick({ type: true, meta: true, index: true, doc_values: true }).extend({
    relations: byName(oneOrMany(z.string())).default({}),
    eager_global_ordinals: flag().optional(),
  }),
  parts: ({ relations }) => Object.keys(relations).map((parent) => `#${parent}`),
  codec({ relations }) {
    const children = Object.values(relations).flat();
    if (new Set(children).size < children.length)
      throw badRequest('a child relation can have only one parent');
    return {
      ...stringCodec,
      isOneValue: isJsonObject,
      spread: (source, id) => spread(relations, source, id),
    };
  },
});
