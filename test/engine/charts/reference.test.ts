import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readFrames } from '../../../engine/charts/answer/frames.ts';
import { chartOf } from '../../../engine/charts/chart.ts';
import { panelsOf } from '../../../engine/charts/panels.ts';
import { flatTable, tabledFrames } from '../../../engine/charts/table/table.ts';
import { parseJson } from '../../../engine/protocol/json.ts';
import { modernizeSearch } from '../../../engine/protocol/legacy/search.ts';
import { draw, faultsOf } from './drawing.ts';
import { kinds } from './kinds.ts';

const FOLDER = join(import.meta.dirname, '../../reference/cases');

function casesIn(file) {
  const cases = readFileSync(join(FOLDER, file), 'utf8').trim().split('\n').map(parseJson);
  return cases
    .filter(({ expect: response }) => !response.status)
    .map(({ name, request = {}, expect: response }) => ({
      name,
      response,
      frames: readFrames({ request: modernizeSearch(request).value, response, kinds }),
    }));
}

/** What says where a bucket is or how it was found, and measures nothing. */
const UNMEASURED = new Set(['key', 'from', 'to', 'after_key', 'meta', 'hits', 'doc_count_error_upper_bound']);

/** Every number that the aggregations measured. A result's own totals head no row, so they are left out. */
function numbersIn(value) {
  if (typeof value === 'number' || typeof value === 'bigint') return [String(value)];
  if (typeof value !== 'object' || value === null) return [];
  if ('buckets' in value) return numbersIn([value.buckets, value.sum_other_doc_count || null]);
  if (Array.isArray(value.fields)) return numbersIn(value.fields);
  if (Array.isArray(value.value)) return [];
  return Object.entries(value).flatMap(([key, held]) => (UNMEASURED.has(key) ? [] : numbersIn(held)));
}

const files = readdirSync(FOLDER)
  .map((file) => [file, casesIn(file)])
  .filter(([, cases]) => cases.length > 0);

describe.each(files)('%s', (_, cases) => {
  test('the tables hold the numbers of the response, and no others', () => {
    for (const { name, response, frames } of cases) {
      const tables = tabledFrames(frames).map(flatTable);
      const cells = tables.flatMap(({ columns, rows }) =>
        rows.flatMap((row) => row.map((cell, at) => ({ ...cell, holds: columns[at].holds }))),
      );
      const shown = new Set(cells.map(({ value, order }) => String(order ?? value)));
      const given = numbersIn(response.aggregations);
      expect
        .soft(
          given.filter((number) => !shown.has(number)),
          name,
        )
        .toEqual([]);
      const known = new Set([...given, ...numbersIn(response.hits?.total)]);
      const measured = numbersIn(cells.filter(({ holds }) => holds === 'number').map(({ value }) => value));
      expect
        .soft(
          measured.filter((number) => !known.has(number)),
          name,
        )
        .toEqual([]);
    }
  });

  test('each answer is drawn in every way that fits it, with no label clipped or covered', async () => {
    for (const { name, frames } of cases) {
      const panels = panelsOf(frames);
      expect.soft(panels, name).not.toEqual([]);
      for (const panel of panels) {
        for (const type of chartOf(panel).types) {
          const drawn = await draw(chartOf(panel, { type }));
          expect.soft(faultsOf(drawn), `${name} as ${type}`).toEqual([]);
          expect
            .soft(drawn.svg.match(/.{0,30}(NaN|undefined|\[object).{0,30}/)?.[0], `${name} as ${type}`)
            .toBeUndefined();
        }
      }
    }
  });
});
