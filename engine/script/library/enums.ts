import type { JavaObject } from '../runtime/values.ts';
import { constants, defineClass } from './definition.ts';

/** A constant of one of Java's enums, and what it stands for. */
export interface Constant<Meaning> extends JavaObject {
  readonly ordinal: number;
  readonly meaning: Meaning;
}

export function enumOf<Meaning>(javaClass: string, meanings: Readonly<Record<string, Meaning>>) {
  const constantOf = ([name, meaning]: [string, Meaning], ordinal: number): Constant<Meaning> => ({
    javaClass,
    ordinal,
    meaning,
    toString: () => name,
    compareTo: (other: Constant<Meaning>) => ordinal - other.ordinal,
  });
  const values = Object.entries(meanings).map(constantOf);
  return {
    values,
    statics: constants(javaClass, Object.fromEntries(values.map((value) => [value.toString(), value]))),
  };
}

export const ENUM = defineClass<Constant<unknown>>({
  name: 'Enum',
  extends: ['Comparable'],
  methods: { 'String name()': (self) => self.toString(), 'int ordinal()': (self) => self.ordinal },
});
