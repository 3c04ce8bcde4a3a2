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

/** The system takes several times longer to supply a fresh page than it takes to clear a spare one. */
function take<Array extends NumberArray>(type: ArrayType<Array>, length: number): Array {
  const bytes = length * type.BYTES_PER_ELEMENT;
  if (bytes < WORTH_KEEPING) return new type(length);
  const { shelf, size } = shelfFor(bytes);
  const spare = shelf.pop();
  const buffer = spare ?? new ArrayBuffer(size);
  lent.add(buffer);
  if (spare) new Uint8Array(spare, 0, bytes).fill(0);
  return new type(buffer, 0, length);
}

function shelve(array: NumberArray): void {
  if (array.byteLength < WORTH_KEEPING) return;
  const buffer = array.buffer as ArrayBuffer;
  if (lent.delete(buffer)) shelfFor(buffer.byteLength).shelf.push(buffer);
}

/** A zeroed array, charged to the current task, in memory that was given back if there is some. */
export function borrow<Array extends NumberArray>(type: ArrayType<Array>, length: number): Array {
  charge(length * type.BYTES_PER_ELEMENT);
  return take(type, length);
}

/** Neither the arrays nor any view of them may be used afterwards. */
export function giveBack(...arrays: NumberArray[]): void {
  for (const array of arrays) {
    charge(-array.byteLength);
    shelve(array);
  }
}

/** What the innermost `scratching` takes back when it ends. */
let scratched: NumberArray[] | undefined;

/** Until this is disposed, arrays from `scratch` are only lent. */
export function scratching(): Disposable {
  const outer = scratched;
  const own: NumberArray[] = (scratched = []);
  return {
    [Symbol.dispose]() {
      scratched = outer;
      for (const array of own) shelve(array);
    },
  };
}

/** A zeroed array, which lasts as long as the current `scratching`, or is the caller's to keep if there is none. */
export function scratch<Array extends NumberArray>(type: ArrayType<Array>, length: number): Array {
  if (!scratched) return new type(length);
  const array = take(type, length);
  scratched.push(array);
  return array;
}

/** The array itself if it holds `length` items. Otherwise a longer copy, and the array is given back. */
export function exchanged<Array extends NumberArray>(array: Array, length: number): Array {
  if (length <= array.length) return array;
  const longer = borrow(array.constructor as ArrayType<Array>, Math.max(length, array.length * 2));
  longer.set(array);
  giveBack(array);
  return longer;
}
