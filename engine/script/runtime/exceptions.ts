/** An exception that a script can catch. Passing a limit, or being cancelled, is not one. */
export class JavaException extends Error {
  readonly javaClass: string;

  constructor(javaClass: string, message = '') {
    super(message);
    this.javaClass = javaClass;
  }

  override toString(): string {
    return this.message ? `${this.javaClass}: ${this.message}` : this.javaClass;
  }
}

export function raise(javaClass: string, message: string): never {
  throw new JavaException(javaClass, message);
}

export function notNull<Given>(value: Given | null): Given {
  return value ?? raise('NullPointerException', 'this value is null');
}

/** Returns `index` if it is at least 0 and under `length`. */
export function checkIndex(index: number, length: number, exception = 'IndexOutOfBoundsException'): number {
  if (index >= 0 && index < length) return index;
  return raise(exception, `index ${index} is out of bounds for length ${length}`);
}

export function checkRange(
  from: number,
  to: number,
  length: number,
  exception = 'IndexOutOfBoundsException',
) {
  if (from >= 0 && from <= to && to <= length) return;
  raise(exception, `the range from ${from} to ${to} is out of bounds for length ${length}`);
}
