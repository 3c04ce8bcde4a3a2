import { isJsonObject, type Json, type JsonObject } from '../json.ts';
import { checkLimit } from '../limits.ts';
import { rewriteFormat } from './dates.ts';
import { eachNamed, isOff, modernize, without, type Modernized, type Place, type Rewrite } from './place.ts';
import { rewriteSettings } from './settings.ts';

const FIELD_HINTS = [
  'boost',
  'geohash',
  'geohash_precision',
  'geohash_prefix',
  'include_in_all',
  'lat_lon',
  'payloads',
  'precision_step',
];
const TEXT_ONLY = ['analyzer', 'search_analyzer', 'fielddata', 'term_vector', 'position_increment_gap'];
const SWITCHES = new Map<Json | undefined, boolean>([
  ['yes', true],
  ['analyzed', true],
  ['not_analyzed', true],
  ['no', false],
]);

const stringType: Rewrite = (field, place) => {
  const whole = field.index === 'not_analyzed' || field.index === 'no';
  place.at('type').note(`this [string] is now [${whole ? 'keyword' : 'text'}]`);
  if (whole) return { ...without(field, ...TEXT_ONLY), type: 'keyword' };
  // An analysed string could be aggregated by its terms, unless that was turned off.
  const fielddata = !isJsonObject(field.fielddata) || field.fielddata.format !== 'disabled';
  return { ...without(field, 'doc_values', 'ignore_above'), type: 'text', fielddata };
};

const switches: Rewrite = (given, place) => {
  const field = { ...given };
  for (const key of ['index', 'store', 'doc_values', 'norms', 'fielddata']) {
    const held = field[key];
    const value = isJsonObject(held)
      ? !isOff(held.enabled) && held.format !== 'disabled'
      : SWITCHES.get(held);
    if (value === undefined) continue;
    place.at(key).note(`[${key}] is now true or false`);
    if (key === 'fielddata' && field.type !== 'text') delete field[key];
    else field[key] = value;
  }
  if (field.omit_norms === undefined) return field;
  place.at('omit_norms').note('[omit_norms] is now [norms]');
  return { ...without(field, 'omit_norms'), norms: isOff(field.omit_norms) };
};

/** In a `multi_field`, the sub-field with the field's own name was the field itself. */
function liftMultiField(field: JsonObject, place: Place, name: string): JsonObject {
  if (field.type !== 'multi_field' || !isJsonObject(field.fields)) return field;
  const own = Object.hasOwn(field.fields, name) ? field.fields[name] : { type: 'keyword', index: false };
  if (!isJsonObject(own)) return field;
  place.at('type').note('[multi_field] is now a field with [fields]');
  return { ...own, fields: without(field.fields, name) };
}

function rewriteField(given: JsonObject, place: Place, name: string, depth: number): JsonObject {
  checkLimit('documentDepth', depth);
  const children = eachNamed((child, at, childName) => rewriteField(child, at, childName, depth + 1));
  let field = place.drop(place.within(given, ['properties', 'fields'], children), FIELD_HINTS);
  field = place.rename(field, { index_analyzer: 'analyzer', position_offset_gap: 'position_increment_gap' });
  if (field.type === 'string') field = stringType(field, place);
  return liftMultiField(rewriteFormat(switches(field, place), place), place, name);
}

const topField = (field: JsonObject, place: Place, name = '') => rewriteField(field, place, name, 1);

const rewriteRoot: Rewrite = (given, place) => {
  const unused = ['_timestamp', '_ttl', '_index', '_size'].filter((key) => {
    const held = given[key];
    return isJsonObject(held) && isOff(held.enabled);
  });
  const root = place.drop(given, ['_all', 'include_in_all', ...unused]);
  const templates = eachNamed((template, at) => at.within(template, ['mapping'], topField));
  return place.within(
    place.within(root, ['properties'], eachNamed(topField)),
    ['dynamic_templates'],
    templates,
  );
};

const ROOT_KEYS =
  /^(?:properties|dynamic|dynamic_\w+|\w+_detection|runtime|enabled|subobjects|include_in_all|_(?!doc$|default_$)\w+)$/;

/** A type is told from a field that lacks `properties` around it by what it holds. */
function isTyped(mappings: JsonObject): boolean {
  const types = Object.entries(mappings);
  const isType = ([name, held]: (typeof types)[number]) =>
    !ROOT_KEYS.test(name) && isJsonObject(held) && Object.keys(held).every((key) => ROOT_KEYS.test(key));
  return types.length > 0 && types.every(isType);
}

const rewriteMapping: Rewrite = (mappings, place) => {
  if (!isTyped(mappings)) return rewriteRoot(mappings, place);
  let merged: JsonObject = {};
  // The other types refine `_default_`, wherever it is written.
  for (const name of Object.keys(mappings).toSorted((a, b) => +(b === '_default_') - +(a === '_default_'))) {
    place.at(name).note(`an index no longer has types such as [${name}]`);
    const type = rewriteRoot(mappings[name] as JsonObject, place.at(name));
    const [held, added] = [merged.properties, type.properties];
    merged = { ...merged, ...type };
    if (isJsonObject(held) && isJsonObject(added)) merged.properties = { ...held, ...added };
  }
  return merged;
};

/** Today's form of the body of `PUT /index/_mapping`. */
export function modernizeMapping(body: JsonObject): Modernized {
  return modernize(body, rewriteMapping);
}

const BARE_SETTINGS = /^(?:index|analysis|number_of_shards|number_of_replicas|index\..+)$/;

/** Today's form of the body of `PUT /index`. */
export function modernizeIndex(body: JsonObject): Modernized {
  return modernize(body, (given, place) => {
    const keys = Object.keys(given);
    if (keys.length > 0 && keys.every((key) => BARE_SETTINGS.test(key))) {
      place.note('settings now go inside [settings]');
      return { settings: rewriteSettings(given, place) };
    }
    const node = place.within(place.drop(given, ['warmers']), ['mappings'], rewriteMapping);
    return place.within(node, ['settings'], rewriteSettings);
  });
}
