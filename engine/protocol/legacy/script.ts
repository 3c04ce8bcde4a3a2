import { isJsonObject, type Json, type JsonObject } from '../json.ts';
import { modernizeSource } from './groovy.ts';
import { without, type Place } from './place.ts';

const OLD_LANGUAGES: readonly unknown[] = ['groovy', 'mvel'];

export const namesIn = (value: Json | undefined) => (isJsonObject(value) ? Object.keys(value) : []);

function rewriteSource(source: string, place: Place, parameters: readonly string[]): string {
  const modern = modernizeSource(source, parameters);
  if (modern !== source) place.note(`in today's Painless this script reads: ${modern}`);
  return modern;
}

/** A script as text or as an object. `variables` are the parameters that its holder gives it. */
function rewriteScript(given: Json, place: Place, variables: readonly string[] = []): Json {
  if (typeof given === 'string') return rewriteSource(given, place, variables);
  if (!isJsonObject(given)) return given;
  let script = place.rename(given, { inline: 'source', stored: 'id' });
  if (OLD_LANGUAGES.includes(script.lang)) script = place.drop(script, ['lang']);
  if (typeof script.source !== 'string' || (script.lang ?? 'painless') !== 'painless') return script;
  const written = place.at(given.source === undefined ? 'inline' : 'source');
  return {
    ...script,
    source: rewriteSource(script.source, written, [...variables, ...namesIn(script.params)]),
  };
}

/** An object with a `script` option, whose `params` and `lang` once stood beside it. */
export function rewriteScriptHolder(
  holder: JsonObject,
  place: Place,
  variables?: readonly string[],
): JsonObject {
  const { script_id: id, params, lang } = holder;
  let { script } = holder;
  if (script === undefined && id === undefined) return holder;
  if (typeof (script ?? id) === 'string' && (id ?? params ?? lang) !== undefined) {
    place
      .at(script === undefined ? 'script_id' : 'script')
      .note('[params] and [lang] now go inside [script]');
    const named = script === undefined ? { id } : { source: script };
    const language = lang === undefined || OLD_LANGUAGES.includes(lang) ? {} : { lang };
    holder = without(holder, 'params', 'lang', script === undefined ? 'script_id' : 'script');
    script = { ...named, ...language, ...(params !== undefined && { params }) };
  }
  return script === undefined
    ? holder
    : { ...holder, script: rewriteScript(script, place.at('script'), variables) };
}

const PHASES = ['init_script', 'map_script', 'combine_script', 'reduce_script'];

export function rewriteScriptedMetric(given: JsonObject, place: Place): JsonObject {
  const changesBefore = place.changes.length;
  const node = { ...(OLD_LANGUAGES.includes(given.lang) ? place.drop(given, ['lang']) : given) };
  if (isJsonObject(node.params) && isJsonObject(node.params._agg) && namesIn(node.params._agg).length === 0) {
    node.params = place.at('params').drop(node.params, ['_agg']);
  }
  for (const phase of PHASES) {
    const script = node[phase];
    if (script !== undefined) node[phase] = rewriteScript(script, place.at(phase), namesIn(node.params));
  }
  if (place.changes.length === changesBefore) return given;
  // These two were optional in the releases that wrote scripts this way.
  node.combine_script ??= 'return state';
  node.reduce_script ??= 'return states';
  return node;
}
