import { z } from 'zod';
import { termAt, termCount, type Dictionary } from '../../../columns/dictionary.ts';
import { partitionHash } from '../../../mapping/murmur3.ts';
import { integerOfPair } from '../../../mapping/types/numbers.ts';
import { at, badRequest } from '../../../protocol/errors.ts';
import { integer, scalar, type Scalar } from '../../../protocol/options.ts';
import { listedTerms, regexpTerms } from '../../../query/text/term-sets.ts';
import { allocate, grown } from '../../../threads/budget.ts';
import { checkpoint } from '../../../threads/cancel.ts';
import type { Keys } from '../../../values/keys.ts';
import { advanced, notationOf, type ValueOptions } from '../../../values/open.ts';
import type { Term, Values } from '../../../values/values.ts';
import type { AggregationContext } from '../../framework/kind.ts';

export const termFilterOptions = () => {
  const [pattern, list] = [z.string(), z.array(scalar())];
  const partition = z
    .strictObject({ partition: integer(), num_partitions: integer(1) })
    .refine((given) => given.partition < given.num_partitions, '[partition] must be under [num_partitions]');
  return {
    include: z
      .union([pattern, list, partition])
      .optional()
      .meta({
        description: 'Keeps only these values: a list, a regular expression or a partition.',
        ...advanced,
      }),
    exclude: z
      .union([pattern, list])
      .optional()
      .meta({ description: 'Leaves out these values: a list or a regular expression.', ...advanced }),
  };
};

type FilterOptions = z.output<z.ZodObject<ReturnType<typeof termFilterOptions>>> & ValueOptions;
type Choice = NonNullable<FilterOptions['include']>;

/** Whether a key may be shown. */
export type KeyTest = (key: number) => boolean;

interface Selection {
  has(term: Term): boolean;
  /** A quicker way for a field's strings: those that it has among them. */
  ordinals?(dictionary: Dictionary): Iterable<number>;
}

/** A request's value as one of the values' terms. */
export function termOf(given: Scalar, values: Values, options: ValueOptions, now: number): Term {
  const { numbers, field } = values;
  if (!numbers) {
    const codec = field?.codec;
    return codec?.storage === 'term' ? codec.print(Buffer.from(codec.bound(given))) : String(given);
  }
  const pair = numbers.bound(given, { ...notationOf(options), now });
  const isInteger = numbers.whole && values.family !== 'date' && Number.isInteger(pair[0]);
  return isInteger ? integerOfPair(pair) : pair[0];
}

/** Elasticsearch's hash of a number: an integer, or a double's bits in their sortable form, mixed. */
function numberHash(term: Term, whole: boolean): bigint {
  const bits = whole ? BigInt(term) : new BigInt64Array(Float64Array.of(Number(term)).buffer)[0];
  let mixed = BigInt.asUintN(64, whole || bits >= 0n ? bits : bits ^ (2n ** 63n - 1n));
  mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 32n)) * 0x4cd6944c5cc20b6dn);
  mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 29n)) * 0xfc12c5b19d3259e9n);
  return BigInt.asIntN(64, mixed ^ (mixed >> 32n));
}

function partitionOf({ numbers }: Values, partition: number, count: number): Selection {
  const holds = (hash: number) => ((hash % count) + count) % count === partition;
  if (numbers) return { has: (term) => holds(Number(numberHash(term, numbers.whole) % BigInt(count))) };
  return {
    has: (term) => holds(partitionHash(Buffer.from(term as string))),
    *ordinals(dictionary) {
      for (let ordinal = 0; ordinal < termCount(dictionary); ordinal++) {
        if (ordinal % 4096 === 0) checkpoint();
        if (holds(partitionHash(termAt(dictionary, ordinal)))) yield ordinal;
      }
    },
  };
}

function selectionOf(choice: Choice, values: Values, options: ValueOptions, now: number): Selection {
  const isText = !values.numbers && values.family !== 'ip';
  if (typeof choice === 'string') {
    if (isText) return regexpTerms(choice);
    throw badRequest('a regular expression needs a field of strings; give a list of values instead');
  }
  if (!Array.isArray(choice)) return partitionOf(values, choice.partition, choice.num_partitions);
  if (isText) return listedTerms(choice.map(String));
  const terms = new Set(choice.map((given) => termOf(given, values, options, now)));
  return { has: (term) => terms.has(term) };
}

/** Works nothing out until it is asked, which only the thread that makes the answer does. */
function keyTest(selection: Selection, keys: Keys<Term>): KeyTest {
  const [UNKNOWN, OUT, IN] = [0, 1, 2];
  const { dictionaries } = keys;
  let verdicts = new Uint8Array(0);
  function judge(key: number): void {
    if (dictionaries && selection.ordinals) {
      verdicts = allocate(Uint8Array, keys.width).fill(OUT);
      let first = 0;
      for (const dictionary of dictionaries) {
        for (const ordinal of selection.ordinals(dictionary)) verdicts[first + ordinal] = IN;
        first += termCount(dictionary);
      }
    } else {
      verdicts = grown(verdicts, key + 1);
      verdicts[key] = selection.has(keys.value(key)) ? IN : OUT;
    }
  }
  return (key) => {
    if (key >= verdicts.length || verdicts[key] === UNKNOWN) judge(key);
    return verdicts[key] === IN;
  };
}

/** What `include` and `exclude` let through. Undefined when the request has neither. */
export function termFilter(
  options: FilterOptions,
  values: Values,
  keys: Keys<Term>,
  { now, node }: AggregationContext,
): KeyTest | undefined {
  if (
    options.exclude !== undefined &&
    typeof options.include === 'object' &&
    !Array.isArray(options.include)
  ) {
    throw badRequest('[exclude] cannot be used with a partition');
  }
  const [included, excluded] = (['include', 'exclude'] as const).map((name) => {
    const choice = options[name];
    if (choice === undefined) return undefined;
    return keyTest(
      at([...node.path, name], () => selectionOf(choice, values, options, now)),
      keys,
    );
  });
  if (!excluded) return included;
  return (key) => !excluded(key) && (!included || included(key));
}
