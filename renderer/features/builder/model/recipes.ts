/** Pipelines for the usual questions, each added with one click. */
import type { JsonObject } from '../../../../engine/protocol/json.ts';
import { setValue } from '../../request/edits.ts';
import { printJson } from '../../request/print.ts';
import { misplacement } from './add.ts';
import { canSwap, insert, swap, type Change } from './arrange.ts';
import { branchAt, isPipeline, optionsPath, outlineOf, type Branch, type Stock } from './outline.ts';
import { numbersOf, pathsIn } from './paths.ts';

export interface Recipe {
  readonly label: string;
  readonly summary: string;
  readonly kind: string;
  /** Ends the new aggregation's name. */
  readonly suffix: string;
  /** Whether its result is wrong when `size` has cut the buckets. */
  readonly needsAll?: boolean;
  /** `other` is a second number in the same buckets. */
  readonly options: (measure: string, other: string) => JsonObject;
}

export const RECIPES: readonly Recipe[] = [
  {
    label: 'Share of total',
    summary: 'Each bucket as a percentage of them all.',
    kind: 'normalize',
    suffix: 'share',
    needsAll: true,
    options: (buckets_path) => ({ buckets_path, method: 'percent_of_sum', format: '0.0%' }),
  },
  {
    label: 'Change from previous period',
    summary: 'Each bucket less the one before it.',
    kind: 'derivative',
    suffix: 'change',
    options: (buckets_path) => ({ buckets_path }),
  },
  {
    label: 'Running total',
    summary: 'The sum of the buckets so far.',
    kind: 'cumulative_sum',
    suffix: 'so_far',
    options: (buckets_path) => ({ buckets_path }),
  },
  {
    label: 'Moving average',
    summary: 'The mean of each bucket and the four before it.',
    kind: 'moving_fn',
    suffix: 'moving_average',
    options: (buckets_path) => ({
      buckets_path,
      window: 5,
      shift: 1,
      script: 'MovingFunctions.unweightedAvg(values)',
    }),
  },
  {
    label: 'Keep buckets where…',
    summary: 'Only the buckets whose number passes a test.',
    kind: 'bucket_selector',
    suffix: 'test',
    needsAll: true,
    options: (value) => ({ buckets_path: { value }, script: 'params.value > 0' }),
  },
  {
    label: 'Formula',
    summary: 'A number worked out from others in each bucket.',
    kind: 'bucket_script',
    suffix: 'formula',
    options: (a, b) => ({ buckets_path: { a, b }, script: 'params.a / params.b' }),
  },
];

/** The `size` that a recipe gives `terms`: enough for most fields, and few enough to hold another level of buckets. */
export const WIDE_SIZE = 1000;

export const sizeOf = ({ options }: Branch) => Number(options.size ?? 10);

/** Whether `size` cuts the branch's buckets to the first few. */
export const isCut = ({ kind }: Branch) => kind === 'terms' || kind === 'multi_terms';

/** A change over time for each region needs the regions outside the months. */
const needsSwap = (holder: Branch, { kind }: Recipe, stock: Stock) =>
  misplacement(holder, kind, stock) !== undefined &&
  holder.parent !== undefined &&
  !misplacement(holder.parent, kind, stock) &&
  canSwap(holder);

export const obstacleTo = (recipe: Recipe, holder: Branch, stock: Stock) =>
  needsSwap(holder, recipe, stock) ? undefined : misplacement(holder, recipe.kind, stock);

export interface Cooked extends Change {
  /** What else had to change, for the user to be told. */
  readonly notice?: string;
}

/** Adds the recipe to the buckets of `holder`. It reads `metric`, or else their first metric, or else their count. */
export function applyRecipe(
  text: string,
  holder: Branch,
  recipe: Recipe,
  stock: Stock,
  metric?: Branch,
): Cooked {
  const plain = { ...holder, children: holder.children.filter((child) => !isPipeline(child)) };
  const measures = pathsIn(plain, 'parent-pipeline');
  const measure = (metric && numbersOf(metric).at(0)) ?? measures[0];
  const options = recipe.options(measure, measures.find((other) => other !== measure) ?? measure);
  const name = `${measure.replace(/^_|\]$|>_count$/g, '')}_${recipe.suffix}`;
  const addTo = (next: string, buckets: Branch) =>
    insert(next, { holder: buckets }, name, printJson({ [recipe.kind]: options }));

  if (needsSwap(holder, recipe, stock)) {
    const swapped = swap(text, holder);
    const [periods] = branchAt(outlineOf(swapped.text, stock.kinds), swapped.path).children;
    return {
      ...addTo(swapped.text, periods),
      notice: `${holder.name} now holds ${periods.name}, so that each has its own series.`,
    };
  }
  if (!recipe.needsAll || !isCut(holder) || sizeOf(holder) >= WIDE_SIZE) return addTo(text, holder);
  return {
    ...addTo(setValue(text, [...optionsPath(holder), 'size'], WIDE_SIZE), holder),
    notice: `The size of ${holder.name} is now ${WIDE_SIZE.toLocaleString('en')}, because a pipeline sees only the buckets that size keeps.`,
  };
}
