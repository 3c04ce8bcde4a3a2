import type { DatasetField } from '../../../../engine/protocol/datasets.ts';
import { familyOf, type FieldFamily } from '../../../../engine/protocol/fields.ts';
import { isJsonObject, type Json, type JsonObject } from '../../../../engine/protocol/json.ts';
import { nestedPathOf } from '../../request/fieldUses.ts';
import { valueAt } from '../../request/parse.ts';
import { chainOf, descendantsOf, rootOf, type Branch } from './outline.ts';

/** The dataset's fields, and those that the request computes. */
export function withComputed(fields: readonly DatasetField[], request: JsonObject): readonly DatasetField[] {
  const defined = isJsonObject(request.runtime_mappings) ? request.runtime_mappings : {};
  const computed = Object.keys(defined).map((name) => {
    const type = valueAt(defined, [name, 'type']);
    return { name, aggregatesAs: name, type: typeof type === 'string' ? type : 'keyword' };
  });
  return [...computed, ...fields.filter(({ name }) => !Object.hasOwn(defined, name))];
}

/** The nested path whose rows the children of `holder` see. None for whole documents. */
export const levelIn = (holder: Branch) => nestedPathOf(chainOf(holder)) || undefined;

export function fieldNamed(
  fields: readonly DatasetField[],
  name: Json | undefined,
): DatasetField | undefined {
  if (typeof name !== 'string') return undefined;
  return (
    fields.find((field) => field.name === name || field.aggregatesAs === name) ??
    fields.find((field) => `${field.name}.keyword` === name)
  );
}

/** A kind that takes text alone reads its words, and any other reads whole values. */
export const nameFor = (field: DatasetField, families?: readonly FieldFamily[]) =>
  families?.[0] === 'text' ? field.name : field.aggregatesAs;

/** The fields that an aggregation under `holder` can read. */
export function fieldsIn(holder: Branch, fields: readonly DatasetField[], families?: readonly FieldFamily[]) {
  const level = levelIn(holder);
  return fields.filter(
    (field) =>
      field.nestedUnder === level &&
      nameFor(field, families) &&
      (families?.includes(familyOf(field.type)) ?? true),
  );
}

/** The paths that a `nested` step under `holder` can go down to, or a `reverse_nested` back up to. */
export function nestedPathsIn(holder: Branch, fields: readonly DatasetField[], kind: string): string[] {
  const level = levelIn(holder);
  const leads = (path: string) =>
    kind === 'reverse_nested' ? level?.startsWith(`${path}.`) : !level || path.startsWith(`${level}.`);
  return fields.filter(({ name, type }) => type === 'nested' && leads(name)).map(({ name }) => name);
}

const LABEL = /(^|[_. ])(id|ID|code|status|year|zip)$|[a-z]Id$/;

/** The field to start with: of the kind's first family, no mere label, and not yet in the request. */
export function likeliestField(
  holder: Branch,
  fields: readonly DatasetField[],
  families?: readonly FieldFamily[],
) {
  const used = descendantsOf(rootOf(holder)).map(({ options }) => options.field);
  const rank = ({ name, type, aggregatesAs }: DatasetField) =>
    4 * (families?.indexOf(familyOf(type)) ?? 0) +
    2 * Number(LABEL.test(name)) +
    Number(used.includes(aggregatesAs));
  return fieldsIn(holder, fields, families)
    .toSorted((a, b) => rank(a) - rank(b))
    .at(0);
}
