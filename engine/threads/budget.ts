import { EngineError } from '../protocol/errors.ts';

const MiB = 2 ** 20;

let allowance = 1024 * MiB;
let charged = 0;

/** Sets how many bytes of working state one task may hold on this thread. */
export function setAllowance(bytes: number): void {
  allowance = bytes;
}

export const taskAllowance = () => allowance;

/** Runs `work`, and then forgets what it charged. */
export function withBudget<Result>(work: () => Result): Result {
  const before = charged;
  try {
    return work();
  } finally {
    charged = before;
  }
}

/** Counts memory against the current task. Call it before allocating; a negative amount gives memory back. */
export function charge(bytes: number): void {
  if (charged + bytes > allowance) {
    const limit = `${Math.round(allowance / MiB)} MiB for each thread`;
    const advice = 'narrow the query, ask for fewer buckets, or raise AGGSCOPE_MEMORY_MB';
    throw new EngineError(
      429,
      'circuit_breaking_exception',
      `the request needs more memory than ${limit}; ${advice}`,
    );
  }
  charged += bytes;
}

export type NumberArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

interface ArrayType<Array> {
  new (length: number): Array;
  readonly BYTES_PER_ELEMENT: number;
}

/** A zeroed array, charged to the current task. */
export function allocate<Array extends NumberArray>(type: ArrayType<Array>, length: number): Array {
  charge(length * type.BYTES_PER_ELEMENT);
  return new type(length);
}

/** The array itself if it holds `length` items, and otherwise a charged, longer copy that ends in `filler`. */
export function grown<Array extends NumberArray>(array: Array, length: number, filler = 0): Array {
  if (length <= array.length) return array;
  const longer = allocate(array.constructor as ArrayType<Array>, Math.max(length, array.length * 2));
  charge(-array.byteLength);
  longer.set(array);
  if (filler !== 0) longer.fill(filler, array.length);
  return longer;
}
