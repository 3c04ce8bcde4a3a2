/**
 * Members by their Java signatures: the method `int indexOf(String, int)`, the constant `double PI`, the
 * constructor `HashMap new()`. As in Painless, overloads differ in their number of parameters. A method takes
 * its receiver first. Primitives arrive and leave unboxed, and only a `def` parameter can be null.
 */
export type Members<Self> = Readonly<Record<string, (self: Self, ...args: never[]) => unknown>>;

/** One class that scripts can use. Nothing outside these definitions can be reached from a script. */
export interface ClassDefinition<Self = never> {
  readonly name: string;
  readonly extends?: readonly string[];
  /** Java classes that this one stands in for. */
  readonly aliases?: readonly string[];
  readonly methods?: Members<Self>;
  readonly statics?: Members<never>;
}

export function defineClass<Self = never>(definition: ClassDefinition<Self>): ClassDefinition {
  return definition;
}

/** Constants of one type, as `statics`. */
export function constants(type: string, values: Readonly<Record<string, unknown>>): Members<never> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [`${type} ${name}`, () => value]));
}
