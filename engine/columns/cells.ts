/** A run of one column's values as text, at most one for each row. */
export class Cells {
  count = 0;
  /** In ascending order. */
  readonly rows: Int32Array;
  /** The start and the end of each. */
  readonly bounds: Int32Array;

  constructor(most: number) {
    this.rows = new Int32Array(most);
    this.bounds = new Int32Array(2 * most);
  }

  /** Takes the cells that are not empty, of `rows` rows from `first` on. Their bounds lie `stride` apart. */
  gather(table: Int32Array, offset: number, stride: number, first: number, rows: number): void {
    const { rows: owners, bounds } = this;
    let count = 0;
    for (let row = first, bound = offset, last = first + rows; row < last; row++, bound += stride) {
      const start = table[bound];
      const end = table[bound + 1];
      owners[count] = row;
      bounds[2 * count] = start;
      bounds[2 * count + 1] = end;
      count += (start - end) >>> 31;
    }
    this.count = count;
  }
}
