import { getOwn, isJsonObject, type Json } from '../json.ts';
import { eachNamed, without, type Place, type Rewrite } from './place.ts';

/** Each governed mapping types, which are gone. */
const OBSOLETE = ['mapper.dynamic', 'mapping.single_type'];
const COMPONENT_NAMES = {
  nGram: 'ngram',
  edgeNGram: 'edge_ngram',
  delimited_payload_filter: 'delimited_payload',
};

function componentName(name: Json, place: Place): Json {
  const modern = typeof name === 'string' ? getOwn(COMPONENT_NAMES, name) : undefined;
  if (modern) place.note(`[${name as string}] is now [${modern}]`);
  return modern ?? name;
}

const component: Rewrite = (node, place) =>
  node.type === undefined ? node : { ...node, type: componentName(node.type, place.at('type')) };

const analysis: Rewrite = (node, place) => {
  const isOwn = (name: Json) => isJsonObject(node.filter) && Object.hasOwn(node.filter, name as string);
  const analyzer: Rewrite = (chain, at) => {
    if (!Array.isArray(chain.filter)) return chain;
    const filter = chain.filter.flatMap((name, index) => {
      if (typeof name !== 'string' || isOwn(name)) return [name];
      if (name !== 'standard') return [componentName(name, at.at('filter').at(index))];
      at.at('filter').at(index).note('the [standard] filter did nothing, and is gone');
      return [];
    });
    return { ...chain, filter };
  };
  const walked = place.within(node, ['tokenizer', 'filter'], eachNamed(component));
  return place.within(walked, ['analyzer'], eachNamed(analyzer));
};

/** Settings may be dotted or nested, with or without `index`. */
const level: Rewrite = (given, place) => {
  let node = place.drop(given, [...OBSOLETE, ...OBSOLETE.map((name) => `index.${name}`)]);
  for (const [group, name] of OBSOLETE.map((setting) => setting.split('.'))) {
    const held = node[group];
    if (!isJsonObject(held) || held[name] === undefined) continue;
    const rest = place.at(group).drop(held, [name]);
    node = Object.keys(rest).length === 0 ? without(node, group) : { ...node, [group]: rest };
  }
  return place.within(node, ['analysis', 'index.analysis'], analysis);
};

export const rewriteSettings: Rewrite = (settings, place) =>
  place.within(level(settings, place), ['index'], level);
