import { getOwn } from '../../protocol/json.ts';
import { boundNumber } from '../format/numbers.ts';
import { listOf, objectOf, textOf, type AggregationNode } from './tree.ts';

/** How a kind or a part of its answer reads before a field's name. Any other is spelt out. */
const WORDS: Record<string, string> = {
  avg: 'Average',
  min: 'Minimum',
  max: 'Maximum',
  sum: 'Total',
  count: 'Count of',
  value_count: 'Count of',
  cardinality: 'Distinct',
  weighted_avg: 'Weighted average',
  std_deviation: 'Standard deviation of',
  q1: 'Lower quartile of',
  q2: 'Median',
  q3: 'Upper quartile of',
  derivative: 'Change in',
  serial_diff: 'Difference in',
  cumulative_sum: 'Running',
  cumulative_cardinality: 'Running',
  moving_fn: 'Moving',
  moving_avg: 'Moving average of',
  avg_bucket: 'Average of',
  sum_bucket: 'Sum of',
  min_bucket: 'Lowest',
  max_bucket: 'Highest',
  normalize: 'Normalized',
};

export const capitalize = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** For use within a sentence. An acronym keeps its capitals. */
export const uncapitalize = (text: string) =>
  text.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase());

export const spellOut = (name: string) => capitalize(name.replaceAll(/[_.]+/g, ' ').trim() || name);

const wordsFor = (name: string) => getOwn(WORDS, name) ?? `${spellOut(name)} of`;

/** Whether `Total` before this subject would stutter, as it does before `total` or `order_subtotal`. */
export const isTotal = (subject: string) => /total/i.test(subject);

/** `Average price`, or `Sum of total`. */
function phraseOf(name: string, subject: string): string {
  if (name === 'sum' && isTotal(subject)) return `Sum of ${subject}`;
  const words = wordsFor(name);
  const repeats = subject.toLowerCase().startsWith(words.toLowerCase());
  return repeats ? `${words} of ${subject}` : `${words} ${subject}`;
}

export function fieldOf({ options }: AggregationNode): string | undefined {
  return (textOf(options.field) ?? textOf(objectOf(options.value).field))?.replace(/\.keyword$/, '');
}

/** What a metric is taken of: its field, or the measure that a pipeline reads. */
export function subjectOf(node: AggregationNode, siblings: readonly AggregationNode[]): string | undefined {
  const path = textOf(node.options.buckets_path);
  if (path === undefined) return fieldOf(node);
  let source: AggregationNode | undefined;
  let level = siblings;
  for (const step of path.split('>')) {
    if (source) level = source.children;
    source = level.find(({ name }) => name === step || name === step.replace(/[.[].*/, ''));
  }
  return source && source.role !== 'bucket' ? uncapitalize(metricTitle(source, level)) : 'count';
}

/** Whether a name such as `revenue` says more than the kind and the field do. `avg_price` and `m1` do not. */
function isTelling(node: AggregationNode): boolean {
  const known = `${node.kind} ${wordsFor(node.kind)} ${fieldOf(node)} agg aggs value metric`.toLowerCase();
  const words = node.name.toLowerCase().match(/\p{L}+/gu) ?? [];
  return words.some((word) => (word.length > 3 || /\P{ASCII}/u.test(word)) && !known.includes(word));
}

export function metricTitle(node: AggregationNode, siblings: readonly AggregationNode[]): string {
  const subject = isTelling(node) ? undefined : subjectOf(node, siblings);
  return subject === undefined ? spellOut(node.name) : phraseOf(node.kind, subject);
}

const ORDINAL_ENDINGS: Record<string, string | undefined> = { one: 'st', two: 'nd', few: 'rd' };
const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });

export function percentileName(percent: number): string {
  if (percent === 50) return 'Median';
  return `${percent}${ORDINAL_ENDINGS[ordinals.select(percent)] ?? 'th'} percentile`;
}

/** The title of one of the several values that a metric gives. */
export function partTitle(node: AggregationNode, part: string, siblings: readonly AggregationNode[]): string {
  const subject = subjectOf(node, siblings) ?? node.name;
  switch (node.shape) {
    case 'percentiles':
      return `${percentileName(Number(part))}${part === '50' ? '' : ' of'} ${subject}`;
    case 'percentile-ranks':
      return `${subject} ≤ ${boundNumber(Number(part))}`;
    case 'stats':
    case 'boxplot':
      return phraseOf(part, subject);
    case 'top-metrics':
      return `${spellOut(node.name)}: ${part}`;
    default:
      return `${metricTitle(node, siblings)}: ${uncapitalize(spellOut(part))}`;
  }
}

/** The fields of a key that has several terms. */
export function partTitles({ options }: AggregationNode): string[] | undefined {
  if (!Array.isArray(options.terms)) return undefined;
  return listOf(options.terms).map((term, at) => textOf(objectOf(term).field) ?? `term ${at + 1}`);
}

export function dimensionTitle(node: AggregationNode): string {
  const subject = partTitles(node)?.join(' › ') ?? fieldOf(node) ?? node.name.replace(/^(by|per)_/, '');
  if (node.shape === 'adjacency-buckets') return 'pair of filters';
  if (node.options.filters !== undefined && subject.length < 4) return 'filter';
  if (node.options.origin !== undefined) return `distance (${textOf(node.options.unit) ?? 'm'})`;
  return subject;
}

/** `Under 100`, `100 – 200` or `200 and over`. */
export function rangeLabel(from: string | undefined, to: string | undefined, dated: boolean): string {
  if (from === undefined) return to === undefined ? 'All' : `${dated ? 'Before' : 'Under'} ${to}`;
  if (to === undefined) return dated ? `From ${from}` : `${from} and over`;
  return `${from} – ${to}`;
}

export const joinWords = (words: readonly string[]) => new Intl.ListFormat('en-GB').format(words);
