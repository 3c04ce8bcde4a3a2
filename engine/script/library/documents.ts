import { arcDistance, planeDistance } from '../../mapping/geo/distance.ts';
import type { GeoPoint as Coordinates } from '../../mapping/geo/point.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { checkLimit } from '../../protocol/limits.ts';
import type { ScriptDocuments, ScriptField } from '../documents.ts';
import type { Long } from '../runtime/arithmetic.ts';
import { expected } from '../runtime/callbacks.ts';
import { raise } from '../runtime/exceptions.ts';
import { fromDocument, toBareNumber } from '../runtime/json.ts';
import { spend } from '../runtime/meter.ts';
import { Moment } from '../runtime/moments.ts';
import { box, boxDouble, hashOf, textOf, type JavaObject, type Value } from '../runtime/values.ts';
import type { Type } from '../syntax/tree.ts';
import { fromNanos } from './date-formatters.ts';
import { defineClass } from './definition.ts';

class GeoPoint implements JavaObject, Coordinates {
  readonly javaClass = 'GeoPoint';
  readonly lat: number;
  readonly lon: number;

  constructor({ lat, lon }: Coordinates) {
    this.lat = lat;
    this.lon = lon;
  }

  identity(): string {
    return `point ${this.toString()}`;
  }

  toJson(): JsonObject {
    return { lat: this.lat, lon: this.lon };
  }

  toString(): string {
    return `${textOf(boxDouble(this.lat))}, ${textOf(boxDouble(this.lon))}`;
  }
}

/** The type that a script sees for each kind of field, and how a field's value becomes one. */
export const FIELD_TYPES: Readonly<
  Record<ScriptField['kind'], { type: Type; wrap?: (value: never) => Value }>
> = {
  long: { type: 'long' },
  double: { type: 'double' },
  string: { type: 'String' },
  boolean: { type: 'boolean' },
  date: { type: 'ZonedDateTime', wrap: (millis: number) => new Moment('ZonedDateTime', millis) },
  date_nanos: { type: 'ZonedDateTime', wrap: (nanos: Long) => fromNanos('ZonedDateTime', nanos) },
  geo: { type: 'GeoPoint', wrap: (point: Coordinates) => new GeoPoint(point) },
};

/** `doc['name']`: a list that knows which field it came from. */
type DocValues = Value[] & { javaClass: string; name: string };

export function valuesOf(field: ScriptField | undefined, name: string, row: number): DocValues {
  const values = [] as unknown as DocValues;
  values.javaClass = 'ScriptDocValues';
  values.name = name;
  if (!field) return values;
  const { type, wrap } = FIELD_TYPES[field.kind];
  const count = field.count(row);
  spend(count);
  for (let index = 0; index < count; index++) {
    const value = field.value(row, index);
    values.push(wrap ? wrap(value as never) : box(value, type));
  }
  return values;
}

export function hasNoValue(name: string): never {
  const advice = `test doc['${name}'].size() == 0 first, or write $('${name}', DEFAULT)`;
  return raise('IllegalStateException', `a document has no value for [${name}]; ${advice}`);
}

/** The variable `doc`. */
export class Doc implements JavaObject {
  readonly documents: ScriptDocuments;
  readonly row: number;

  constructor(documents: ScriptDocuments, row: number) {
    this.documents = documents;
    this.row = row;
  }

  static source(this: void, { documents, row }: Doc): Value {
    return fromDocument(documents.source(row), documents.mapping);
  }

  get javaClass(): string {
    return 'Doc';
  }

  get(name: string): DocValues {
    const field =
      this.documents.field(name) ?? raise('IllegalArgumentException', `no field is named [${name}]`);
    return valuesOf(field, name, this.row);
  }

  /** Like `get`, but a field that is not mapped has no values. */
  lenient(name: string): DocValues {
    return valuesOf(this.documents.field(name), name, this.row);
  }

  toString(): string {
    return 'doc';
  }
}

/** Takes what a runtime field's script emits. */
export class Emitter implements JavaObject {
  readonly javaClass = 'Emitter';
  values: Value[] = [];

  emit(value: Value): void {
    // A list that starts with its first value needs no growing.
    if (this.values.length === 0) this.values = [value];
    else checkLimit('emittedValues', this.values.push(value));
  }

  toString(): string {
    return this.javaClass;
  }
}

/** The same number from 0 up to 1 for the same seed and value. */
function randomScore(doc: Doc, seed: number, name?: string): number {
  let bits =
    hashOf(name === undefined ? doc.row : (doc.get(name).at(0) ?? null)) ^ Math.imul(seed, 0x9e3779b9);
  for (const shift of [16, 13, 16]) bits = Math.imul(bits ^ (bits >>> shift), 0x85ebca6b);
  return (bits >>> 8) / 2 ** 24;
}

const DOC = defineClass<Doc>({
  name: 'Doc',
  methods: {
    'def get(String)': (self, name: string) => self.get(name),
    'boolean containsKey(String)': (self, name: string) => self.documents.field(name) !== undefined,
    'def field(String)': (self, name: string) => Object.assign(self.lenient(name), { javaClass: 'Field' }),
    'def $(String, def)': (self, name: string, fallback: Value) => self.lenient(name).at(0) ?? fallback,
    'double randomScore(int)': randomScore,
    'double randomScore(int, String)': randomScore,
  },
});

const first = (values: DocValues) => values.at(0) ?? hasNoValue(values.name);

function pointOf(values: DocValues): GeoPoint {
  const value = first(values);
  return value instanceof GeoPoint ? value : expected('GeoPoint', value);
}

function distance(measure: typeof arcDistance) {
  return (values: DocValues, lat: number, lon: number, fallback?: number) => {
    if (fallback !== undefined && values.length === 0) return fallback;
    return measure(pointOf(values).lat, pointOf(values).lon, lat, lon);
  };
}

/** What `doc['name']` is in the `expression` language. */
const asDouble = ([value = 0]: DocValues) => Number(toBareNumber(value) ?? expected('Number', value));

const DOC_VALUES = defineClass<DocValues>({
  name: 'ScriptDocValues',
  extends: ['List'],
  methods: {
    'def getValue()': first,
    'List getValues()': (self) => self,
    'double asDouble()': asDouble,
    'double getLat()': (self) => pointOf(self).lat,
    'double getLon()': (self) => pointOf(self).lon,
    'double arcDistance(double, double)': distance(arcDistance),
    'double arcDistanceWithDefault(double, double, double)': distance(arcDistance),
    'double planeDistance(double, double)': distance(planeDistance),
    'double planeDistanceWithDefault(double, double, double)': distance(planeDistance),
  },
});

const FIELD = defineClass<DocValues>({
  name: 'Field',
  extends: ['Collection'],
  methods: {
    'String getName()': (self) => self.name,
    'def get(def)': (self, fallback: Value) => self.at(0) ?? fallback,
    'def get(int, def)': (self, index: number, fallback: Value) => self[index] ?? fallback,
  },
});

const GEO_POINT = defineClass<GeoPoint>({
  name: 'GeoPoint',
  methods: { 'double getLat()': ({ lat }) => lat, 'double getLon()': ({ lon }) => lon },
  statics: { 'GeoPoint new(double, double)': (lat: number, lon: number) => new GeoPoint({ lat, lon }) },
});

const EMITTER = defineClass<Emitter>({
  name: 'Emitter',
  methods: {
    'void emit(Object)': (self, value: Value) => self.emit(value),
    'void emit(double, double)': (self, lat: number, lon: number) => self.emit(new GeoPoint({ lat, lon })),
  },
});

export const DOCUMENT_CLASSES = [DOC, DOC_VALUES, FIELD, GEO_POINT, EMITTER];
