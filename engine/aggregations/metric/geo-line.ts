import { z } from 'zod';
import { startOf } from '../../columns/column.ts';
import { compileSort } from '../../hits/sort.ts';
import { TopDocs, type RankedDoc, type TopDocsState } from '../../hits/top-docs.ts';
import { flag, integer } from '../../protocol/options.ts';
import { pairAt } from '../../query/column-matchers.ts';
import { anyCase } from '../../query/query.ts';
import { pinning } from '../../threads/cache.ts';
import { fieldOption, mappedFields, NUMERIC } from '../../values/open.ts';
import { matching } from '../bucket/filter.ts';
import { defineAggregation, type Collector } from '../framework/kind.ts';
import { POINTS } from './geo-bounds.ts';

const MOST_POINTS = 10_000;

const sixDecimals = (degrees: number) => Math.round(degrees * 1e6) / 1e6;

export const geoLine = defineAggregation({
  summary: 'The points joined into a line, in the order of a number or a date.',
  role: 'metric',
  shape: 'geo-line',
  costly: true,
  example: { point: { field: 'location' }, sort: { field: '@timestamp' }, size: 20 },
  options: () =>
    z.strictObject({
      point: z
        .strictObject({ field: fieldOption() })
        .meta({ description: 'The points.', 'x-fields': ['geo'] }),
      sort: z
        .strictObject({ field: fieldOption() })
        .meta({ description: 'What orders them.', 'x-fields': ['date', 'number'] }),
      sort_order: anyCase(['asc', 'desc']).default('asc').describe('From which end.'),
      size: integer(1, MOST_POINTS).default(MOST_POINTS).describe('How many points the line may have.'),
      include_sort: flag().default(false).describe('Adds the value by which each point was ordered.'),
    }),
  collector(
    { point, sort, sort_order: order, size, include_sort: showsSort },
    context,
  ): Collector<TopDocsState> {
    mappedFields(point.field, context, POINTS);
    mappedFields(sort.field, context, NUMERIC);
    const criteria = compileSort(
      [{ [sort.field]: { order, unmapped_type: 'double' } }],
      context.node.path,
      context,
    );
    const withBoth = matching(
      context.compile({ bool: { filter: [{ exists: point }, { exists: sort }] } }, []),
    );
    // One more than is shown, to tell whether the line is whole.
    const top = new TopDocs(criteria, size + 1, context.segments);

    const coordinatesOf = ({ segment: place, row }: RankedDoc) => {
      const segment = context.segments[place];
      const column = segment.column(segment.index.mapping.field(point.field)!)!;
      return pairAt(column, startOf(column, row)).map(sixDecimals).reverse();
    };

    return {
      grow: (owners) => top.grow(owners),
      collect(batch) {
        const selected = withBoth(batch);
        if (selected) top.collect(selected);
      },
      state: () => top.state(),
      merge: (state, owners) => top.merge(state, owners),
      result(owner) {
        const all = top.sorted(owner);
        const docs = all.slice(0, size);
        const line = pinning(() => docs.map(coordinatesOf));
        const geometry =
          line.length === 1
            ? { type: 'Point', coordinates: line[0] }
            : { type: 'LineString', coordinates: line };
        const properties = {
          complete: all.length <= size,
          sort_values: showsSort ? docs.map(({ values }) => values[0][0]) : undefined,
        };
        return { body: { type: 'Feature', geometry, properties } };
      },
    };
  },
});
