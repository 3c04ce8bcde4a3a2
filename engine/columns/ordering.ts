import { assembleColumn, type Column } from './column.ts';

/** Up to this many values in a row, insertion beats a call to `sort`. */
const FEW = 16;

/** The column with each row's values in ascending order, and with `distinct` each only once. */
export function sortRows(column: Column, distinct: boolean): Column {
  const { offsets: from, rows, codes: source, minors: sourceMinors } = column;
  if (!from) return column;
  const compare = (a: number, b: number) =>
    source[a] - source[b] || (sourceMinors ? sourceMinors[a] - sourceMinors[b] : 0);
  const order = new Int32Array(source.length);
  const offsets = new Int32Array(rows + 1);
  let length = 0;
  for (let row = 0; row < rows; row++) {
    const [start, end] = [from[row], from[row + 1]];
    for (let next = start; next < end; next++) {
      let place = next;
      for (; end - start <= FEW && place > start && compare(order[place - 1], next) > 0; place--) {
        order[place] = order[place - 1];
      }
      order[place] = next;
    }
    if (end - start > FEW) order.subarray(start, end).sort(compare);
    for (let at = start; at < end; at++) {
      if (!distinct || at === start || compare(order[length - 1], order[at]) !== 0)
        order[length++] = order[at];
    }
    offsets[row + 1] = length;
  }
  const codes = source.slice(0, length);
  const minors = sourceMinors?.slice(0, length);
  for (let at = 0; at < length; at++) codes[at] = source[order[at]];
  if (minors && sourceMinors) for (let at = 0; at < length; at++) minors[at] = sourceMinors[order[at]];
  return assembleColumn({ rows, offsets, multi: true }, column, codes, minors);
}
