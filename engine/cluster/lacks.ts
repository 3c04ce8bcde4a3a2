import type { Server } from '../protocol/clusters.ts';
import type { RequestPath } from '../protocol/errors.ts';
import type { Json, JsonObject } from '../protocol/json.ts';
import { aggregationsIn } from './aggregation-tree.ts';

/** The first release of Elasticsearch and of OpenSearch to have a feature; null where there is none. */
type Since = readonly [elasticsearch: string, opensearch: string | null];

/** Kinds of aggregation, and options as `kind.option`, that Elasticsearch 7.0 lacked or OpenSearch lacks. */
const AGGREGATIONS = new Map<string, Since>([
  ['boxplot', ['7.7', null]],
  ['categorize_text', ['7.16', null]],
  ['change_point', ['8.2', null]],
  ['cumulative_cardinality', ['7.4', null]],
  ['frequent_item_sets', ['8.7', null]],
  ['geo_line', ['7.11', null]],
  ['geohex_grid', ['8.1', null]],
  ['ip_prefix', ['8.1', null]],
  ['moving_percentiles', ['7.9', null]],
  ['multi_terms', ['7.12', '2.1']],
  ['normalize', ['7.9', null]],
  ['random_sampler', ['8.2', null]],
  ['rare_terms', ['7.3', '1.0']],
  ['rate', ['7.10', null]],
  ['string_stats', ['7.6', null]],
  ['t_test', ['7.8', null]],
  ['top_metrics', ['7.7', null]],
  ['variable_width_histogram', ['7.9', '1.0']],
  ['date_histogram.calendar_interval', ['7.2', '1.0']],
  ['date_histogram.fixed_interval', ['7.2', '1.0']],
  ['date_histogram.hard_bounds', ['7.10', '1.0']],
  ['histogram.hard_bounds', ['7.10', '1.0']],
  ['filters.keyed', ['8.8', null]],
]);

const SEARCH_OPTIONS = new Map<string, Since>([
  ['runtime_mappings', ['7.11', null]],
  ['fields', ['7.10', '1.0']],
]);

export interface Lack {
  readonly path: RequestPath;
  readonly message: string;
}

function explain(
  feature: string,
  since: Since | undefined,
  { product, version }: Server,
): string | undefined {
  if (!since || !version) return undefined;
  const first = since[product === 'OpenSearch' ? 1 : 0];
  if (first === null) return `OpenSearch has no [${feature}]`;
  const older = version.localeCompare(first, 'en', { numeric: true }) < 0;
  return older ? `[${feature}] needs ${product} ${first}, and this is ${version}` : undefined;
}

/** What a search uses that the server does not have. */
export function lacksOf(request: JsonObject, server: Server): Lack[] {
  const lacks: Lack[] = [];
  const check = (feature: string, since: Since | undefined, path: RequestPath) => {
    const message = explain(feature, since, server);
    if (message) lacks.push({ path, message });
  };
  const visit = (holder: Json, above: RequestPath) => {
    for (const { name, kind, options, node, key } of aggregationsIn(holder)) {
      const path = [...above, key, name];
      check(kind, AGGREGATIONS.get(kind), [...path, kind]);
      for (const option of Object.keys(options)) {
        check(option, AGGREGATIONS.get(`${kind}.${option}`), [...path, kind, option]);
      }
      visit(node, path);
    }
  };
  for (const option of Object.keys(request)) check(option, SEARCH_OPTIONS.get(option), [option]);
  visit(request, []);
  return lacks;
}
