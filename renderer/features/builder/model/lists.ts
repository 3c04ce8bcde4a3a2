/** Edits to the options that hold several entries. */
import { isJsonObject, type Json, type JsonObject } from '../../../../engine/protocol/json.ts';
import { insertSource, renameKey, setSource, setValue, sourceAt } from '../../request/edits.ts';
import { headOf, requestOf, valueAt } from '../../request/parse.ts';
import { printJson } from '../../request/print.ts';
import type { Option } from './controls.ts';
import { optionsPath, type Branch } from './outline.ts';

/** Adds an item at the end. An option that may be one item or several becomes a list first. */
export function withItem(text: string, { path, value }: Option, item: Json): string {
  if (value === undefined) return setValue(text, path, [item]);
  const listed = Array.isArray(value) ? text : setSource(text, path, `[${sourceAt(text, path)}]`);
  return insertSource(listed, [...path, [value].flat().length], printJson(item));
}

export function freeKey(stem: string, taken: Json | undefined): string {
  let count = isJsonObject(taken) ? Object.keys(taken).length + 1 : 1;
  while (isJsonObject(taken) && Object.hasOwn(taken, `${stem}_${count}`)) count++;
  return `${stem}_${count}`;
}

/** A new range takes over the open end of the last, which it closes as far on as the one before was wide. */
export function withRange(text: string, option: Option): string {
  const ranges = [option.value ?? []].flat() as JsonObject[];
  const { from, to } = ranges.at(-1) ?? {};
  if (to !== undefined || typeof from !== 'number') return withItem(text, option, { from: to });
  const previous = ranges.at(-2)?.from;
  const cut = Number(
    (from + ((typeof previous === 'number' ? from - previous : Math.abs(from)) || 1)).toPrecision(15),
  );
  return withItem(setValue(text, [...option.path, ranges.length - 1, 'to'], cut), option, { from: cut });
}

/** Renames a variable of `buckets_path`, and its uses in the script. */
export function renameVariable(text: string, branch: Branch, from: string, to: string): string {
  const { script } = branch.options;
  const [source, at] = isJsonObject(script) ? [script.source, ['script', 'source']] : [script, ['script']];
  const renamed = renameKey(text, [...optionsPath(branch), 'buckets_path', from], to);
  if (typeof source !== 'string') return renamed;
  const followed = source.replaceAll(/\bparams\.(\w+)/g, (use, name) =>
    name === from ? `params.${to}` : use,
  );
  return followed === source ? renamed : setValue(renamed, [...optionsPath(branch), ...at], followed);
}

/** A source of `composite` that was named after its field takes the name of its new field, if that is free. */
export function withSourceNames(text: string, branch: Branch): string {
  const path = [...optionsPath(branch), 'sources'];
  const read = (sources: Json | undefined) =>
    (Array.isArray(sources) ? sources : [])
      .map(headOf)
      .map(([name, body]) => ({ name, field: valueAt(headOf(body)[1], ['field']) }));
  const [before, now] = [read(branch.options.sources), read(valueAt(requestOf(text), path))];
  return now.reduce((next, { name, field }, at) => {
    const follows =
      before[at]?.field === name && typeof field === 'string' && !now.some((other) => other.name === field);
    return follows ? renameKey(next, [...path, at, name], field) : next;
  }, text);
}
