import { z } from 'zod';
import { at, badRequest } from '../../protocol/errors.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { parseOptions } from '../../protocol/options.ts';
import type { HitsContext } from '../context.ts';
import { HitList } from '../hit-list.ts';
import type { HitOptions } from '../options.ts';
import { completionOptions, completions } from './completion.ts';
import { spellings, termOptions } from './term.ts';

const suggestion = () =>
  z.strictObject({
    text: z.string().optional(),
    prefix: z.string().optional(),
    regex: z.string().optional(),
    term: termOptions().optional(),
    completion: completionOptions().optional(),
  });

type Suggestion = z.output<ReturnType<typeof suggestion>>;

function entriesOf(
  { text, prefix, regex, term, completion }: Suggestion,
  shown: HitOptions,
  context: HitsContext,
): JsonObject[] {
  const given = regex ?? prefix ?? text;
  const name = term?.field ?? completion?.field;
  if (name === undefined || (term && completion)) throw badRequest('needs one of [term] and [completion]');
  if (given === undefined) throw badRequest('needs a [text] or a [prefix]');
  const mapping = context.indices.map((index) => index.mapping).find((own) => own.field(name));
  const field = mapping?.field(name);
  if (!mapping || !field) throw badRequest(`[${name}] is not mapped`);

  if (term) {
    const own =
      field.family === 'text'
        ? (field.options.search_analyzer ?? field.options.analyzer ?? 'default')
        : 'keyword';
    const tokens = mapping.analysis.analyzer(term.analyzer ?? (own as string)).analyze(given);
    return tokens.map(({ term: word, start, end }) => ({
      text: word,
      offset: start,
      length: end - start,
      options: spellings(word, term, context.segments),
    }));
  }
  if (field.type !== 'completion') throw badRequest(`[${name}] is not a completion field`);
  const found = completions(given, regex !== undefined, completion!, context.segments);
  const list = new HitList({ ...shown, from: 0, size: found.length, sort: undefined }, [], context);
  const { hits } = list.show(
    found.map(({ segment, row, weight }) => ({ segment, row, values: [[weight, 0]] })),
  );
  return [
    {
      text: given,
      offset: 0,
      length: given.length,
      options: hits.map((hit, place) => ({ text: found[place].text, ...hit })),
    },
  ];
}

/** The `suggest` of an answer. `shown` says what a completion shows of its document. */
export function suggestions(
  { text, ...requests }: JsonObject,
  shown: HitOptions,
  context: HitsContext,
  typedKeys = false,
): JsonObject {
  const schema = suggestion();
  return Object.fromEntries(
    Object.entries(requests).map(([name, json]) => {
      const path = ['suggest', name];
      const options = parseOptions(schema, json, path);
      options.text ??= parseOptions(schema.shape.text, text, ['suggest', 'text']);
      const key = typedKeys ? `${options.term ? 'term' : 'completion'}#${name}` : name;
      return [key, at(path, () => entriesOf(options, shown, context))];
    }),
  );
}
