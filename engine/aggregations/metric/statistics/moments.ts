import { grown } from '../../../threads/budget.ts';

/**
 * Central moments of several variables for each owner, updated by Pébay's formulas, which lose no digits to a
 * large mean. An owner's cells: the count, the means, the third and fourth moments, and then the co-moments.
 */
export class Moments {
  cells = new Float64Array(0);
  readonly #width: number;
  readonly #stride: number;
  readonly #single: Float64Array;
  readonly #gaps: Float64Array;

  constructor(variables: number) {
    this.#width = variables;
    this.#stride = 1 + 3 * variables + variables ** 2;
    this.#single = new Float64Array(this.#stride).fill(1, 0, 1);
    this.#gaps = new Float64Array(variables);
  }

  grow(owners: number): void {
    this.cells = grown(this.cells, owners * this.#stride);
  }

  /** Adds the values that `columns` hold at `place`, unless one of them is NaN. */
  add(owner: number, columns: readonly Float64Array[], place: number): void {
    for (let i = 0; i < columns.length; i++)
      if (Number.isNaN((this.#single[1 + i] = columns[i][place]))) return;
    this.absorb(owner, this.#single, 0);
  }

  absorb(owner: number, other: Float64Array, otherOwner: number): void {
    const { cells } = this;
    const width = this.#width;
    const gaps = this.#gaps;
    const own = owner * this.#stride;
    const theirs = otherOwner * this.#stride;
    const a = cells[own];
    const b = other[theirs];
    const n = a + b;
    if (b === 0) return;
    for (let i = 0; i < width; i++) {
      const gap = (gaps[i] = other[theirs + 1 + i] - cells[own + 1 + i]);
      const step = gap / n;
      const third = 1 + width + i;
      const fourth = third + width;
      const second = 1 + 3 * width + i * width + i;
      cells[own + fourth] +=
        other[theirs + fourth] +
        gap * step * step * step * a * b * (a * a - a * b + b * b) +
        6 * step * step * (a * a * other[theirs + second] + b * b * cells[own + second]) +
        4 * step * (a * other[theirs + third] - b * cells[own + third]);
      cells[own + third] +=
        other[theirs + third] +
        gap * step * step * a * b * (a - b) +
        3 * step * (a * other[theirs + second] - b * cells[own + second]);
      cells[own + 1 + i] += step * b;
    }
    for (let i = 0, cell = 1 + 3 * width; i < width; i++) {
      for (let j = 0; j < width; j++, cell++)
        cells[own + cell] += other[theirs + cell] + (gaps[i] * gaps[j] * a * b) / n;
    }
    cells[own] = n;
  }

  of(owner: number) {
    const width = this.#width;
    const cell = (offset: number) => this.cells[owner * this.#stride + offset];
    return {
      count: cell(0),
      mean: (i: number) => cell(1 + i),
      third: (i: number) => cell(1 + width + i),
      fourth: (i: number) => cell(1 + 2 * width + i),
      product: (i: number, j: number) => cell(1 + 3 * width + i * width + j),
    };
  }
}
