/** Adding aggregations, and turning one into another. */
import type { DatasetField } from '../../../../engine/protocol/datasets.ts';
import { familyOf } from '../../../../engine/protocol/fields.ts';
import type { JsonObject } from '../../../../engine/protocol/json.ts';
import { freeName } from '../../request/aggregations.ts';
import { renameKey } from '../../request/edits.ts';
import { addUse, reaching, sumPrefix, usesOf, type FieldUse } from '../../request/fieldUses.ts';
import { headOf } from '../../request/parse.ts';
import { patchValue } from '../../request/patch.ts';
import { printJson } from '../../request/print.ts';
import { insert, rename, type Change, type Place } from './arrange.ts';
import { fieldNamed, levelIn } from './fields.ts';
import {
  branchAt,
  chainOf,
  descendantsOf,
  hasBuckets,
  optionsPath,
  outlineOf,
  schemaOf,
  type Branch,
  type Stock,
} from './outline.ts';
import { Lack, Seeder } from './seeds.ts';
import { labelOf } from './wording.ts';

/** A kind with the options that it would start with under some holder, or why it cannot stand there. */
export type Offer =
  | { readonly kind: string; readonly options: JsonObject; readonly obstacle?: undefined }
  | { readonly kind: string; readonly options?: undefined; readonly obstacle: string };

export function misplacement(holder: Branch, kind: string, { kinds, fields }: Stock): string | undefined {
  const { parents, ignoresQuery, role } = kinds.aggregations[kind];
  if (ignoresQuery && holder.parent) return 'Only at the top level';
  const isUnder = (above: Branch | undefined): boolean =>
    !!above && (parents!.includes(above.kind) || (role === 'metric' && isUnder(above.parent)));
  if (parents && !isUnder(holder))
    return `Only inside a ${parents
      .slice(0, 2)
      .map((name) => labelOf(name).toLowerCase())
      .join(' or ')}`;
  if (role === 'parent-pipeline' && !hasBuckets(holder)) return 'Only inside several buckets';
  if ((kind === 'children' || kind === 'parent') && !fields.some(({ type }) => type === 'join'))
    return 'Needs a join field';
  return kind === 'reverse_nested' && !levelIn(holder) ? 'Only inside a nested step' : undefined;
}

export function offerOf(holder: Branch, kind: string, stock: Stock): Offer {
  const obstacle = misplacement(holder, kind, stock);
  if (obstacle) return { kind, obstacle };
  try {
    return { kind, options: new Seeder(holder, kind, stock).options() };
  } catch (error) {
    if (error instanceof Lack) return { kind, obstacle: error.message };
    throw error;
  }
}

const PREFIXES: Record<string, string> = { cardinality: 'distinct', value_count: 'count' };

/** The name that the builder gives such an aggregation. */
function usualName(kind: string, { field, path }: JsonObject, { kinds }: Stock): string {
  const about = kinds.aggregations[kind];
  if (typeof field !== 'string') return freeName(typeof path === 'string' ? path : kind, []);
  const splits = about?.role === 'bucket' && about.shape !== 'single-bucket';
  const prefix = kind === 'sum' ? sumPrefix(field) : (PREFIXES[kind] ?? kind);
  return freeName(`${splits ? 'by' : prefix}_${field}`, []);
}

/** New buckets take in the metrics that stood alone at their level, as they do from the list of fields. */
function addBody(text: string, place: Place, use: FieldUse, level: string | undefined, stock: Stock): Change {
  const { holder, before } = place;
  const step = holder.children.find((child) => child.kind === 'nested' && child.options.path === level);
  if (step && level !== levelIn(holder)) return addBody(text, { holder: step }, use, level, stock);
  const { name, body } = reaching(levelIn(holder), level, use);
  const inserted = insert(text, place, name, printJson(body));
  const takesMetrics =
    !before && level === levelIn(holder) && holder.children.every(({ about }) => about?.role === 'metric');
  if (takesMetrics)
    return { ...inserted, text: addUse(text, chainOf(holder), { name, type: '', nestedUnder: level }, use) };
  const added = branchAt(outlineOf(inserted.text, stock.kinds), inserted.path);
  return { ...inserted, path: (descendantsOf(added).at(-1) ?? added).path };
}

export function addKind(
  text: string,
  holder: Branch,
  kind: string,
  options: JsonObject,
  stock: Stock,
): Change {
  const use = { label: kind, name: usualName(kind, options, stock), body: { [kind]: options } };
  return addBody(text, { holder }, use, levelIn(holder), stock);
}

/** What a dropped field becomes: buckets, unless it was dropped where metrics go. `span` is its greatest value less its least. */
export function droppedAs(
  field: DatasetField,
  role: 'bucket' | 'metric',
  span: number,
  { kinds }: Stock,
): FieldUse | undefined {
  if (field.type === 'nested')
    return { label: 'Nested', name: field.name, body: { nested: { path: field.name } } };
  const centre = {
    label: 'Centre',
    name: `centre_${field.name}`,
    body: { geo_centroid: { field: field.name } },
  };
  const uses = [...usesOf(field, span), ...(familyOf(field.type) === 'geo' ? [centre] : [])];
  return uses.find(({ body }) => kinds.aggregations[headOf(body)[0]]?.role === role) ?? uses.at(0);
}

/** Adds a use of the field, inside the `nested` or `reverse_nested` steps that reach it from there. */
export const addUseOfField = (text: string, place: Place, field: DatasetField, use: FieldUse, stock: Stock) =>
  addBody(text, place, use, field.nestedUnder, stock);

/** The options that the branch would have as another kind: its own where that has them too. None if it cannot be. */
export function optionsAs(branch: Branch, kind: string, stock: Stock): JsonObject | undefined {
  const about = stock.kinds.aggregations[kind];
  const field = fieldNamed(stock.fields, branch.options.field);
  const { properties = {} } = schemaOf(about);
  const misfits = field && properties.field && !about.fields?.includes(familyOf(field.type));
  if (misfits || (branch.about && about.role !== branch.about.role)) return undefined;
  const { options } = offerOf(branch.parent!, kind, stock);
  const own = schemaOf(branch.about).properties ?? properties;
  const isShared = (key: string) =>
    key in properties &&
    JSON.stringify(properties[key].type ?? properties[key].anyOf) ===
      JSON.stringify(own[key]?.type ?? own[key]?.anyOf);
  // Ranges of numbers, dates and addresses have one schema, and no values in common.
  const kept = Object.entries(branch.options).filter(([key]) => isShared(key) && key !== 'ranges');
  return options && { ...options, ...Object.fromEntries(kept) };
}

/** Gives the branch another kind or other options. A name that the builder gave it follows. */
export function redefine(
  text: string,
  branch: Branch,
  kind: string,
  options: JsonObject,
  stock: Stock,
): Change {
  const patched = renameKey(patchValue(text, optionsPath(branch), options), optionsPath(branch), kind);
  const [was, is] = [usualName(branch.kind, branch.options, stock), usualName(kind, options, stock)];
  if (was === is || ![branch.name, branch.name.replace(/_\d+$/, '')].includes(was))
    return { text: patched, path: branch.path };
  const changed = branchAt(outlineOf(patched, stock.kinds), branch.path);
  return rename(patched, changed, freeName(is, changed.parent!.children));
}
