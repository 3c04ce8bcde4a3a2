import { Scratch } from '../columns/runs.ts';
import type { Field } from '../mapping/field.ts';
import { badRequest } from '../protocol/errors.ts';
import type { FieldFamily } from '../protocol/fields.ts';
import { checkLimit } from '../protocol/limits.ts';
import { itemsOfResult, textOf, toBareNumber, type Value } from '../script/compile.ts';
import type { Batch } from './batch.ts';
import { computedEntries, type Entries } from './entries.ts';
import { InternedKeys, type Listed } from './interned.ts';
import type { Keys } from './keys.ts';
import type { Producer, Runs } from './script-runs.ts';
import type { Term, Values } from './values.ts';

/** How a script's value becomes one of a field's type. */
export function termMaker({ codec }: Field): (value: Value) => Term {
  if (codec.storage === 'term') return textOf;
  return (value) => {
    const number = toBareNumber(value);
    if (number === undefined) {
      const reason = `the script gave [${textOf(value).slice(0, 80)}], where a number, a date or a boolean is needed`;
      throw badRequest(reason, [], 'script_exception');
    }
    if (!codec.whole) return Number(number);
    return typeof number === 'bigint' ? number : Math.trunc(number) || 0;
  };
}

const ascending = (a: Term, b: Term) => (a < b ? -1 : a > b ? 1 : 0);

/** Values that a script works out for each batch, and so only for the documents that reach it. */
export class ScriptValues implements Values {
  readonly family: FieldFamily;
  readonly field: Field | undefined;
  readonly numbers: Values['numbers'];
  readonly extent = undefined;
  readonly #produce: Producer;
  readonly #toTerm: (value: Value) => Term;
  readonly #missing: Term | undefined;
  readonly #results = new Scratch(Float64Array);
  readonly #ends = new Scratch(Int32Array);
  readonly #docs = new Scratch(Int32Array);
  readonly #owners = new Scratch(Int32Array);
  /** Until a run gives no value or several. From then on the quick ways would only repeat work. */
  #alwaysSingle = true;

  /** `typed` gives the values their type; `field` is set for a runtime field. */
  constructor(produce: Producer, typed: Field, field: Field | undefined, missing: Term | undefined) {
    this.family = typed.family;
    this.field = field;
    this.numbers = typed.codec.storage === 'number' ? typed.codec : undefined;
    this.#produce = produce;
    this.#toTerm = termMaker(typed);
    this.#missing = missing;
  }

  entries(batch: Batch): Entries | undefined {
    const listed = this.#list(batch);
    if (!listed) return undefined;
    const { values, multi } = listed;
    const codes = this.#results.take(values.length);
    if (this.numbers && values !== codes)
      for (let at = 0; at < codes.length; at++) codes[at] = Number(values[at]);
    return computedEntries(listed.batch, codes, multi);
  }

  keys(): Keys<Term> {
    return new InternedKeys((batch) => this.#list(batch));
  }

  #list(batch: Batch): Listed<Term> | undefined {
    const runs = this.#produce(batch);
    const lacksNone = this.#missing === undefined || runs?.batch.docs.length === batch.docs.length;
    if (!runs || runs.multi || !lacksNone || !this.#alwaysSingle) return this.#listEach(batch, runs);
    if (this.numbers && runs.fill) {
      const values = this.#results.take(runs.batch.docs.length);
      if (runs.fill(values) === values.length) {
        if (this.numbers.whole)
          for (let at = 0; at < values.length; at++) values[at] = Math.trunc(values[at]) || 0;
        return { batch: runs.batch, values, multi: false };
      }
    }
    return this.#listSingles(runs) ?? this.#listEach(batch, runs);
  }

  /** Gives up unless each run has exactly one value. */
  #listSingles({ batch, result }: Runs): Listed<Term> | undefined {
    const count = batch.docs.length;
    const values: Term[] | Float64Array =
      this.numbers?.whole === false ? this.#results.take(count) : Array<Term>(count);
    for (let run = 0; run < count && this.#alwaysSingle; run++) {
      const given = result(run);
      const value = Array.isArray(given) && given.length === 1 ? given[0] : given;
      if (value === null || itemsOfResult(value)) this.#alwaysSingle = false;
      else values[run] = this.#toTerm(value);
    }
    return this.#alwaysSingle ? { batch, values, multi: false } : undefined;
  }

  /** The general way, for any number of values of any type. */
  #listEach(batch: Batch, runs: Runs | undefined): Listed<Term> | undefined {
    const { docs, owners } = batch;
    const values: Term[] = [];
    const ends = this.#ends.take(docs.length);
    let multi = false;
    for (let at = 0, run = 0; at < docs.length; at++) {
      const start = values.length;
      while (runs && runs.batch.docs[run] === docs[at] && runs.batch.owners[run] === owners[at]) {
        this.#add(values, runs.result(run++));
        if (!runs.multi) break;
      }
      if (values.length === start && this.#missing !== undefined) values.push(this.#missing);
      if (values.length > start + 1) {
        multi = true;
        checkLimit('scriptedValues', values.length);
        for (const value of values.splice(start).sort(ascending)) values.push(value);
      }
      ends[at] = values.length;
    }
    if (values.length === 0) return undefined;
    return {
      batch: !multi && values.length === docs.length ? batch : this.#spread(batch, ends),
      values,
      multi,
    };
  }

  #add(values: Term[], result: Value): void {
    const items = itemsOfResult(result);
    if (items) for (const item of items) if (item !== null) values.push(this.#toTerm(item));
    if (!items && result !== null) values.push(this.#toTerm(result));
  }

  /** The batch with an entry for each value, where those of document `n` end at `ends[n]`. */
  #spread({ segment, docs, owners, uniform }: Batch, ends: Int32Array): Batch {
    const count = ends[ends.length - 1];
    const entries = { segment, uniform, docs: this.#docs.take(count), owners: this.#owners.take(count) };
    for (let at = 0, entry = 0; at < docs.length; at++) {
      for (; entry < ends[at]; entry++) {
        entries.docs[entry] = docs[at];
        entries.owners[entry] = owners[at];
      }
    }
    return entries;
  }
}
