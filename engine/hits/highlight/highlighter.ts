import type { z } from 'zod';
import type { Token } from '../../mapping/analysis/analysis.ts';
import type { Field } from '../../mapping/field.ts';
import { badRequest, type RequestPath } from '../../protocol/errors.ts';
import { setOwn, type JsonObject } from '../../protocol/json.ts';
import { compileQuery } from '../../query/compile.ts';
import type { Sought } from '../../query/query.ts';
import { indexAnalyzerName } from '../../segment/postings/postings.ts';
import type { Segment } from '../../segment/segment.ts';
import type { HitsContext } from '../context.ts';
import { namesMeant, valuesGetter } from '../fields.ts';
import { findTokens, mergeMarks, type Mark } from './marks.ts';
import type { highlightOption, HighlightSettings } from './options.ts';
import { openingOf, passagesOf, scorePassage, type Passage } from './passages.ts';

const ESCAPES: Record<string, string> = {
  '"': '&quot;',
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  "'": '&#x27;',
  '/': '&#x2F;',
};

function write(text: string, { start, end, marks }: Passage, settings: HighlightSettings): string {
  const before = settings.pre_tags?.[0] ?? (settings.tags_schema === 'styled' ? '<em class="hlt1">' : '<em>');
  const after = settings.post_tags?.[0] ?? '</em>';
  const part = (from: number, to: number) =>
    settings.encoder === 'html'
      ? text.slice(from, to).replaceAll(/["&<>'/]/g, (character) => ESCAPES[character])
      : text.slice(from, to);
  const marked = marks.map(
    (mark, at) => part(marks[at - 1]?.end ?? start, mark.start) + before + part(mark.start, mark.end) + after,
  );
  return (marked.join('') + part(marks.at(-1)?.end ?? start, end)).trim();
}

function fragmentsOf(
  texts: readonly string[],
  marksOf: (text: string) => Mark[],
  settings: HighlightSettings,
): string[] {
  const { number_of_fragments: most = 5, fragment_size: size = 100, no_match_size: opening = 0 } = settings;
  const cutting = {
    size,
    by: settings.boundary_scanner ?? 'sentence',
    locale: settings.boundary_scanner_locale ?? 'en',
  };
  const found = texts.flatMap((text) => {
    const marks = marksOf(text);
    const whole = marks.length > 0 ? [{ start: 0, end: text.length, marks }] : [];
    const passages = most === 0 ? whole : passagesOf(text, marks, cutting);
    return passages.map((passage) => ({ text, passage, score: scorePassage(passage, marks, text.length) }));
  });
  if (found.length === 0 && opening > 0 && texts[0])
    return [write(texts[0], openingOf(texts[0], opening, cutting.locale), settings)];
  const best = found.toSorted((a, b) => b.score - a.score).slice(0, most || Infinity);
  const shown = settings.order === 'score' ? best : found.filter((one) => best.includes(one));
  return shown.map(({ text, passage }) => write(text, passage, settings));
}

function tokenizer(field: Field, segment: Segment): (text: string) => Token[] {
  const { analysis } = segment.index.mapping;
  const analyzer = analysis.analyzer(field.family === 'text' ? indexAnalyzerName(field) : 'keyword');
  return (text) => analyzer.analyze(text);
}

/** Readies a hit's `highlight`. */
export function highlighter(
  option: z.output<ReturnType<typeof highlightOption>>,
  path: RequestPath,
  context: HitsContext,
) {
  const { fields = [], ...shared } = option ?? {};
  const requests = fields.flatMap(Object.entries<HighlightSettings>).map(([pattern, own]) => {
    const settings = { ...shared, ...own };
    if (!settings.pre_tags !== !settings.post_tags)
      throw badRequest('[pre_tags] and [post_tags] go together', [...path, 'highlight']);
    const query =
      settings.highlight_query &&
      compileQuery(settings.highlight_query, [...path, 'highlight', 'highlight_query'], context);
    return { pattern, settings, query };
  });

  return (segment: Segment): ((row: number) => JsonObject | undefined) => {
    const { index } = segment;
    const getters = requests.flatMap(({ pattern, settings, query }) => {
      const { sought } = query?.findings(index) ?? context.findings(index);
      return namesMeant(pattern, index.mapping).flatMap((name) => {
        const field = index.mapping.field(name);
        const isString =
          field?.nestedPath === context.nestedPath && ['text', 'keyword'].includes(field.family);
        return isString ? [[name, fieldHighlighter(field, segment, sought, settings)] as const] : [];
      });
    });
    return (row) => {
      let highlight: JsonObject | undefined;
      for (const [name, get] of getters) {
        const fragments = get(row);
        if (fragments.length > 0) setOwn((highlight ??= {}), name, fragments);
      }
      return highlight;
    };
  };
}

function fieldHighlighter(
  field: Field,
  segment: Segment,
  sought: readonly Sought[],
  settings: HighlightSettings,
): (row: number) => string[] {
  const views = [
    field,
    ...(field.words ? [field.words] : []),
    ...(settings.matched_fields ?? []).flatMap((name) => segment.index.mapping.field(name) ?? []),
  ]
    .map((view) => ({
      tokenize: tokenizer(view, segment),
      sought: sought.filter((one) => settings.require_field_match === false || one.field.name === view.name),
    }))
    .filter((view) => view.sought.length > 0);
  if (views.length === 0 && !settings.no_match_size) return () => [];
  const valuesOf = valuesGetter(segment, field, true);
  const reach = Number(settings.max_analyzed_offset) > 0 ? settings.max_analyzed_offset : undefined;
  const marksOf = (text: string) =>
    mergeMarks(views.flatMap((view) => findTokens(view.sought, view.tokenize(text.slice(0, reach)))));
  return (row) => fragmentsOf(valuesOf(row) as string[], marksOf, settings);
}
