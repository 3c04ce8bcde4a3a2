import { isJsonObject, type JsonObject } from '../json.ts';
import { rewriteFormat } from './dates.ts';
import { eachNamed, isOff, without, type Place, type Rewrite } from './place.ts';
import { rewriteScriptHolder } from './script.ts';

function rewriteSortOptions(given: JsonObject, place: Place, field: string, query: Rewrite): JsonObject {
  let options = field === '_script' ? rewriteScriptHolder(given, place) : given;
  options = place.within(options, ['nested_filter'], query);
  options = place.within(options, ['nested'], (nested, at) => at.within(nested, ['filter'], query));
  if (options.nested_path !== undefined && options.nested === undefined) {
    place.at('nested_path').note('[nested_path] and [nested_filter] are now [path] and [filter] in [nested]');
    const { nested_path: path, nested_filter: filter, ...rest } = options;
    options = { ...rest, nested: { path, ...(filter !== undefined && { filter }) } };
  }
  if (field === '_geo_distance') {
    return options.distance_type === 'sloppy_arc' ? place.drop(options, ['distance_type']) : options;
  }
  if (options.ignore_unmapped === undefined) return options;
  place.at('ignore_unmapped').note('[ignore_unmapped] is now [unmapped_type]');
  return {
    ...(!isOff(options.ignore_unmapped) && { unmapped_type: 'long' }),
    ...without(options, 'ignore_unmapped'),
  };
}

const sourceFilter: Rewrite = (filter, place) =>
  place.rename(filter, { include: 'includes', exclude: 'excludes' });

const formattedField: Rewrite = (field, place) =>
  field.format === 'use_field_mapping' ? place.drop(field, ['format']) : rewriteFormat(field, place);

/** `fields` once named stored fields. Today's returns the same lists, so only its old shapes need a change. */
const rewriteFields: Rewrite = (node, place) => {
  const { fields } = node;
  const names = typeof fields === 'string' ? [fields] : fields;
  if (!Array.isArray(names) || (names === fields && !names.includes('_source'))) return node;
  place.at('fields').note('[fields] is now a list of fields, and [_source] an option of its own');
  return { ...node, fields: names.filter((name) => name !== '_source') };
};

const rewritePartialFields: Rewrite = (node, place) => {
  const filters = isJsonObject(node.partial_fields) ? Object.entries(node.partial_fields) : [];
  if (filters.length !== 1 || node._source !== undefined) return node;
  const [[name, filter]] = filters;
  if (!isJsonObject(filter)) return node;
  place.at('partial_fields').note('[partial_fields] is now [_source]');
  return {
    ...without(node, 'partial_fields'),
    _source: sourceFilter(filter, place.at('partial_fields').at(name)),
  };
};

/** What a search, `top_hits` and `inner_hits` share. `query` rewrites the queries among them. */
export function rewriteHitOptions(given: JsonObject, place: Place, query: Rewrite): JsonObject {
  const highlighted: Rewrite = (options, at) => at.within(options, ['highlight_query'], query);
  const sortKey = eachNamed((options, at, field) => rewriteSortOptions(options, at, field, query));
  let node = rewritePartialFields(
    rewriteFields(place.within(given, ['_source'], sourceFilter), place),
    place,
  );
  node = place.within(node, ['fields', 'docvalue_fields'], formattedField);
  node = place.within(node, ['sort'], sortKey);
  node = place.within(
    node,
    ['script_fields'],
    eachNamed((field, at) => rewriteScriptHolder(field, at)),
  );
  node = place.within(node, ['highlight'], (options, at) =>
    at.within(highlighted(options, at), ['fields'], eachNamed(highlighted)),
  );
  return place.rename(node, { fielddata_fields: 'docvalue_fields' });
}
