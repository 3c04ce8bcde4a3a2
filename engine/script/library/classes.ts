import { didYouMean } from '../../protocol/suggestions.ts';
import { isPrimitive } from '../runtime/arithmetic.ts';
import type { Type } from '../syntax/tree.ts';
import { CALENDAR } from './calendar.ts';
import { COLLECTION_CLASSES } from './collections.ts';
import { DECIMAL_CLASSES } from './decimals.ts';
import type { ClassDefinition, Members } from './definition.ts';
import { DOCUMENT_CLASSES } from './documents.ts';
import { ENUM } from './enums.ts';
import { EXTRACTOR } from './extractors.ts';
import { MAP_CLASSES } from './maps.ts';
import { MOVING_FUNCTIONS } from './moving-functions.ts';
import { CIDR } from './networks.ts';
import { NUMBER_CLASSES } from './numbers.ts';
import { OBJECT_CLASSES } from './objects.ts';
import { REGEX_CLASSES } from './regex.ts';
import { SCORE_FUNCTIONS } from './score-functions.ts';
import { STREAM_CLASSES } from './streams.ts';
import { STRING_CLASSES } from './strings.ts';
import { TIME_CLASSES } from './time.ts';
import { TIME_AMOUNT_CLASSES } from './time-amounts.ts';
import { TIME_UNIT_CLASSES } from './time-units.ts';
import { WEEK_FIELDS } from './week-fields.ts';

export interface Member {
  readonly returns: Type;
  readonly parameters: readonly Type[];
  readonly run: (...args: unknown[]) => unknown;
}

/** By name, and then by number of parameters. A constant is under `CONSTANT`. */
type Overloads = Map<string, Partial<Record<number, Member>>>;
export const CONSTANT = -1;

interface JavaClass {
  readonly ancestors: ReadonlySet<Type>;
  /** Inherited ones too. */
  readonly methods: Overloads;
  readonly statics: Overloads;
}

const DEFINITIONS = new Map<string, ClassDefinition>(
  [
    ...OBJECT_CLASSES,
    ...NUMBER_CLASSES,
    ...DECIMAL_CLASSES,
    ...STRING_CLASSES,
    ...REGEX_CLASSES,
    ...COLLECTION_CLASSES,
    ...MAP_CLASSES,
    ...STREAM_CLASSES,
    ...TIME_CLASSES,
    ...TIME_AMOUNT_CLASSES,
    ...TIME_UNIT_CLASSES,
    ...DOCUMENT_CLASSES,
    CALENDAR,
    CIDR,
    ENUM,
    EXTRACTOR,
    MOVING_FUNCTIONS,
    SCORE_FUNCTIONS,
    WEEK_FIELDS,
  ].flatMap((definition) =>
    [definition.name, ...(definition.aliases ?? [])].map((name) => [name, definition]),
  ),
);

function overloadsOf(groups: (Members<never> | undefined)[]): Overloads {
  const overloads: Overloads = new Map();
  for (const [signature, run] of groups.flatMap((members) => Object.entries(members ?? {}))) {
    const [returns, name, ...parameters] = signature.split(/[ (),]+/).filter(Boolean);
    const arity = signature.endsWith(')') ? parameters.length : CONSTANT;
    overloads.set(name, {
      ...overloads.get(name),
      [arity]: { returns, parameters, run: run as Member['run'] },
    });
  }
  return overloads;
}

/** A class's ancestors and then itself, so that later members override earlier ones. */
function lineageOf(name: string): ClassDefinition[] {
  const definition = DEFINITIONS.get(name);
  return definition ? [...(definition.extends ?? []).flatMap(lineageOf), definition] : [];
}

const classes = new Map<Type, JavaClass>();

function classNamed(type: Type): JavaClass {
  let known = classes.get(type);
  if (known) return known;
  if (type.endsWith('[]')) return classNamed('Object');
  const lineage = [...lineageOf('Object'), ...lineageOf(type)];
  known = {
    ancestors: new Set(lineage.map(({ name }) => name)),
    methods: overloadsOf(lineage.map(({ methods }) => methods)),
    statics: overloadsOf([DEFINITIONS.get(type)?.statics]),
  };
  classes.set(type, known);
  return known;
}

/** The name by which the table knows a type, or undefined if there is no such type. */
export function resolveType(written: string): Type | undefined {
  const [name] = written.split('[', 1);
  return name === 'def' || isPrimitive(name)
    ? written
    : DEFINITIONS.get(name)?.name.concat(written.slice(name.length));
}

export const isTypeName = (name: string) => resolveType(name) !== undefined;
export const classNames = () => DEFINITIONS.keys();

export function isSubtype(type: Type, ancestor: Type): boolean {
  return type === ancestor || classNamed(type).ancestors.has(ancestor);
}

export function findMethod(type: Type, name: string, arity: number): Member | undefined {
  return classNamed(type).methods.get(name)?.[arity];
}

export function findStatic(type: Type, name: string, arity: number): Member | undefined {
  return classNamed(type).statics.get(name)?.[arity];
}

const capitalize = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);

/** `x.size` is short for `x.getSize()` or `x.isSize()`. */
export const getterNames = (name: string) => [`get${capitalize(name)}`, `is${capitalize(name)}`];
export const setterName = (name: string) => `set${capitalize(name)}`;

export function noSuchMember(type: Type, name: string, arity: number, among: 'methods' | 'statics'): string {
  const overloads = classNamed(type)[among];
  if (arity === CONSTANT) {
    const hint = overloads.has(name)
      ? `; did you mean [${name}()]?`
      : didYouMean(name, fieldNames(overloads));
    return `[${type}] has no field [${name}]${hint}`;
  }
  const what = name === 'new' ? 'constructor' : `method [${name}]`;
  if (!overloads.has(name)) return `[${type}] has no ${what}${didYouMean(name, overloads.keys())}`;
  return `[${type}] has no ${what} that takes ${arity} argument${arity === 1 ? '' : 's'}`;
}

function fieldNames(overloads: Overloads): string[] {
  return [...overloads.keys()].map((name) =>
    name.replace(/^(?:get|is)([A-Z])/, (_, first: string) => first.toLowerCase()),
  );
}
