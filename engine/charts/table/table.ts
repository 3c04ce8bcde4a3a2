import {
  COUNT,
  type Dimension,
  type Frame,
  type Measure,
  type Row,
  type Scalar,
  type Step,
} from '../answer/model.ts';
import { joinWords, spellOut } from '../answer/wording.ts';
import { dateLabel, isoDate } from '../format/dates.ts';

export interface Column {
  /** As the request names it, for files. */
  readonly name: string;
  /** For reading. */
  readonly title: string;
  /** A `key` names a bucket, a `number` measures it, and a `field` is a document's, shown as it was written. */
  readonly holds: 'key' | 'number' | 'field';
  /** Whether its numbers are all shown with two decimals, so that their points line up. */
  readonly fractional?: boolean;
}

export interface Cell {
  readonly value: Scalar;
  /** How it reads, where that is not the value itself. */
  readonly label?: string;
  /** What it sorts by, where that is not the value itself. */
  readonly order?: number;
  /** The keys that lead to the bucket that it names. */
  readonly steps?: () => Step[];
}

export interface Table {
  readonly id: string;
  readonly title: string;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
}

export const EMPTY: Cell = { value: null };

/** The frames that get a table: the innermost ones, and the root when it has something of its own to say. */
export function tabledFrames(frames: readonly Frame[]): Frame[] {
  const parents = new Set(frames.map(({ parent }) => parent));
  const [root, ...inner] = frames;
  const leaves = inner.filter((frame) => !parents.has(frame));
  return leaves.length === 0 || root.measures.length > 1 ? [...leaves, root] : leaves;
}

/** A row for each innermost bucket, after the keys and values of the buckets that hold it. */
export function flatTable(frame: Frame): Table {
  const levels = levelsOf(frame);
  const columns = levels.flatMap((level) => [
    ...ownDimensions(level).flatMap(keyColumns),
    ...level.measures.map((measure) => measureColumn(level, measure, level !== frame)),
  ]);
  const rows = linesOf(levels).map((line) => {
    const cells = line.flatMap((row, depth) => cellsOf(levels[depth], row));
    while (cells.length < columns.length) cells.push(EMPTY);
    return cells;
  });
  return { id: frame.id, title: tableTitle(frame), columns: withDistinctNames(columns), rows };
}

export function tableTitle({ holds, node, dimensions }: Frame): string {
  if (holds !== 'buckets') return node ? spellOut(node.name) : 'Documents';
  return node ? `By ${joinWords(dimensions.map(({ title }) => title))}` : 'Totals';
}

function levelsOf(frame: Frame): Frame[] {
  return frame.parent?.parent ? [...levelsOf(frame.parent), frame] : [frame];
}

const ownDimensions = ({ dimensions, parent }: Frame) => dimensions.slice(parent?.dimensions.length);

/** Each path from an outermost row to an innermost one. A bucket with nothing in it ends its path early. */
function linesOf(levels: readonly Frame[]): Row[][] {
  let lines = levels[0].rows.map((row) => [row]);
  for (const level of levels.slice(1)) {
    const children = Map.groupBy(level.rows, ({ parent }) => parent);
    lines = lines.flatMap((line) => children.get(line.at(-1))?.map((row) => [...line, row]) ?? [line]);
  }
  return lines;
}

export function keyColumns({ node, title, parts }: Dimension): Column[] {
  return (
    parts?.map((part) => ({ name: part, title: part, holds: 'key' })) ?? [
      { name: node.name, title, holds: 'key' },
    ]
  );
}

export const isFractional = ({ values }: Measure) =>
  values.some((value) => typeof value === 'number' && !Number.isInteger(value));

function measureColumn(level: Frame, measure: Measure, outer: boolean): Column {
  const holds = level.holds === 'documents' || ['text', 'date'].includes(measure.unit) ? 'field' : 'number';
  const own = level.holds === 'buckets' && !measure.node;
  const name = measure.id === COUNT ? 'doc_count' : measure.id.slice(own ? 1 : 0);
  const title = measure.estimate ? `${measure.title} (estimate)` : measure.title;
  const fractional = isFractional(measure);
  if (!outer) return { name, title, holds, fractional };
  const owner = level.dimensions[level.dimensions.length - 1];
  return {
    name: `${level.node?.name}>${name}`,
    title: `${title} per ${owner.per ?? owner.title}`,
    holds,
    fractional,
  };
}

export function withDistinctNames(columns: readonly Column[]): Column[] {
  const taken = new Set<string>();
  return columns.map((column) => {
    let { name } = column;
    for (let copy = 2; taken.has(name); copy++) name = `${column.name} (${copy})`;
    taken.add(name);
    return { ...column, name };
  });
}

function cellsOf(level: Frame, row: Row): Cell[] {
  const skipped = level.parent?.dimensions.length ?? 0;
  return [
    ...ownDimensions(level).flatMap((_, at) => keyCells(level, row, skipped + at)),
    ...level.measures.map((measure) => measureCell(measure, row, level.zone)),
  ];
}

export function keyCells({ dimensions }: Frame, { keys }: Row, depth: number): Cell[] {
  const [{ parts }, key] = [dimensions[depth], keys[depth]];
  const steps = () => keys.slice(0, depth + 1).map((one, at) => ({ dimension: dimensions[at], key: one }));
  const cell = {
    value: key.value,
    steps,
    get label() {
      return key.label;
    },
    order: key.span?.[0] ?? (typeof key.bucket.from === 'number' ? key.bucket.from : undefined),
  };
  return parts?.map((_, at) => (key.parts ? { value: key.parts[at], steps } : cell)) ?? [cell];
}

export function measureCell({ values, unit }: Measure, row: Row, zone: string): Cell {
  const value = values[row.index] ?? null;
  if (unit !== 'date' || typeof value !== 'number') return { value };
  return { value: isoDate(value, zone), label: dateLabel(value, zone), order: value };
}

/** Several tables as one, for a file that can hold only one. A first column says which each row came from. */
export function joinTables(tables: readonly Table[]): Table {
  if (tables.length === 1) return tables[0];
  const columns = [
    ...new Map(tables.flatMap((table) => table.columns.map((column) => [column.name, column]))).values(),
  ];
  const rows = tables.flatMap((table) => {
    const places = columns.map(({ name }) => table.columns.findIndex((column) => column.name === name));
    return table.rows.map((row) => [
      { value: table.id || '(totals)' },
      ...places.map((at) => row[at] ?? EMPTY),
    ]);
  });
  const source: Column = { name: 'aggregation', title: 'Aggregation', holds: 'key' };
  return { id: '', title: 'Results', columns: withDistinctNames([source, ...columns]), rows };
}
