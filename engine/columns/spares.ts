import { charge, type NumberArray } from '../threads/budget.ts';

interface ArrayType<Array> {
  new (length: number): Array;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Array;
  readonly BYTES_PER_ELEMENT: number;
}

/** The allocator serves smaller arrays from pages that it has used before. */
const WORTH_KEEPING = 32 * 1024;

/** By the logarithm of their size. Held weakly, so that they go once no task asks for them. */
let shelves: WeakRef<ArrayBuffer[][]> | undefined;
const lent = new WeakSet<ArrayBuffer>();

function shelfFor(bytes: number): { shelf: ArrayBuffer[]; size: number } {
  let all = shelves?.deref();
  if (!all) shelves = new WeakRef((all = []));
  const rank = Math.ceil(Math.log2(bytes));
  return { shelf: (all[rank] ??= []), size: 2 ** rank };
}

/**
 * A zeroed array, charged to the current task, in memory that was given back if there is some. The system takes
 * several times longer to supply a fresh page than it takes to clear one.
 */
export function borrow<Array extends NumberArray>(type: ArrayType<Array>, length: number): Array {
  const bytes = length * type.BYTES_PER_ELEMENT;
  charge(bytes);
  if (bytes < WORTH_KEEPING) return new type(length);
  const { shelf, size } = shelfFor(bytes);
  const spare = shelf.pop();
  const buffer = spare ?? new ArrayBuffer(size);
  lent.add(buffer);
  if (spare) new Uint8Array(spare, 0, bytes).fill(0);
  return new type(buffer, 0, length);
}

/** Neither the arrays nor any view of them may be used afterwards. */
export function giveBack(...arrays: NumberArray[]): void {
  for (const array of arrays) {
    charge(-array.byteLength);
    if (array.byteLength < WORTH_KEEPING) continue;
    const buffer = array.buffer as ArrayBuffer;
    if (lent.delete(buffer)) shelfFor(buffer.byteLength).shelf.push(buffer);
  }
}

/** The array itself if it holds `length` items. Otherwise a longer copy, and the array is given back. */
export function exchanged<Array extends NumberArray>(array: Array, length: number): Array {
  if (length <= array.length) return array;
  const longer = borrow(array.constructor as ArrayType<Array>, Math.max(length, array.length * 2));
  longer.set(array);
  giveBack(array);
  return longer;
}
