import { countOf, type Frame, type Key } from '../answer/model.ts';
import { uncapitalize } from '../answer/wording.ts';
import {
  EMPTY,
  isFractional,
  keyCells,
  keyColumns,
  measureCell,
  tableTitle,
  withDistinctNames,
  type Column,
  type Table,
} from './table.ts';

/** A pivoted table wider than this is no easier to read than a flat one. */
const MOST_COLUMNS = 500;

function pivotKeys({ rows }: Frame, at: number): Key[] {
  const keys = [...new Map(rows.map((row) => [row.keys[at].id, row.keys[at]])).values()];
  const place = (key: Key) => (key.otherThan ? Number.MAX_VALUE : (key.span?.[0] ?? 0));
  return keys.sort((a, b) => place(a) - place(b));
}

/** The metrics, or the count where there are none. */
function pivotMeasures(frame: Frame) {
  const metrics = frame.measures.filter((measure) => measure !== countOf(frame));
  return metrics.length > 0 ? metrics : frame.measures;
}

export function canPivot(frame: Frame): boolean {
  if (frame.holds !== 'buckets' || frame.dimensions.length < 2) return false;
  return pivotKeys(frame, frame.dimensions.length - 1).length * pivotMeasures(frame).length <= MOST_COLUMNS;
}

/** A column for each key of the innermost dimension, and a row for each combination of the others. */
export function pivotTable(frame: Frame): Table {
  const last = frame.dimensions.length - 1;
  const outer = frame.dimensions.slice(0, last);
  const keys = pivotKeys(frame, last);
  const measures = pivotMeasures(frame);
  const fractional = measures.map(isFractional);
  const pivoted = keys.flatMap(({ label }) =>
    measures.map(({ id, title }, at): Column => {
      const numbers = { holds: 'number', fractional: fractional[at] } as const;
      if (measures.length === 1) return { name: label, title: label, ...numbers };
      return { name: `${label}>${id}`, title: `${label} › ${title}`, ...numbers };
    }),
  );
  const groups = Map.groupBy(frame.rows, (row) =>
    JSON.stringify(row.keys.slice(0, last).map(({ id }) => id)),
  );
  const rows = Array.from(groups.values(), (group) => {
    const byKey = new Map(group.map((row) => [row.keys[last].id, row]));
    const values = keys.flatMap(({ id }) => {
      const row = byKey.get(id);
      return measures.map((measure) => (row ? measureCell(measure, row, frame.zone) : EMPTY));
    });
    return [...outer.flatMap((_, at) => keyCells(frame, group[0], at)), ...values];
  });
  const columns = withDistinctNames([...outer.flatMap(keyColumns), ...pivoted]);
  const title =
    measures.length === 1 ? `${measures[0].title} ${uncapitalize(tableTitle(frame))}` : tableTitle(frame);
  return { id: frame.id, title, columns, rows };
}
