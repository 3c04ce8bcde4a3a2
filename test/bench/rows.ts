type Row = unknown[];

const isAggregation = (value) => typeof value === 'object' && value !== null;

/** The numbers of a metric, or the count of a filter, in the order in which the questions' SQL selects them. */
function cellsOf(answer): Row {
  if (answer.hits) return answer.hits.hits.flatMap((hit) => Object.values(hit._source));
  return Object.values(answer.values ?? answer).filter((cell) => typeof cell !== 'string');
}

/** An answer as the rows that SQL gives: the keys down the chain of aggregations named `by`, a count, and the metrics. */
export function rowsOf(holder, keys: Row = []): Row[] {
  if (!holder.by) {
    const metrics = Object.entries(holder).filter(
      ([name, answer]) => name !== 'key' && isAggregation(answer),
    );
    const count = keys.length > 0 ? [holder.doc_count] : [];
    return holder.doc_count === 0
      ? []
      : [[...keys, ...count, ...metrics.flatMap(([, answer]) => cellsOf(answer))]];
  }
  if (!holder.by.buckets) return rowsOf(holder.by, keys);
  return holder.by.buckets.flatMap((bucket) =>
    rowsOf(bucket, [...keys, ...(isAggregation(bucket.key) ? Object.values(bucket.key) : [bucket.key])]),
  );
}

const plain = (row: Row) => row.flat().map((cell) => (typeof cell === 'bigint' ? Number(cell) : cell));

function byCells(a: Row, b: Row) {
  const at = a.findIndex((cell, place) => !same(cell, b[place]));
  return at < 0 ? 0 : a[at] < b[at] ? -1 : 1;
}

const same = (a, b) =>
  a === b || (typeof a === 'number' && Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(a)));

/** Describes the first difference between two sets of rows; undefined when they agree. */
export function disagreement(ours: Row[], theirs: Row[]) {
  const [a, b] = [ours, theirs].map((rows) => rows.map(plain).sort(byCells));
  if (a.length !== b.length) return `${a.length} rows against ${b.length}`;
  const at = a.findIndex((row, place) => row.length !== b[place].length || byCells(row, b[place]) !== 0);
  return at < 0 ? undefined : `${JSON.stringify(a[at])} against ${JSON.stringify(b[at])}`;
}
