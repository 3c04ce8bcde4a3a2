/** Warnings about requests that run, yet do not answer what was meant. */
import { plural } from '../../../../engine/charts/format/numbers.ts';
import { isJsonObject, type Json } from '../../../../engine/protocol/json.ts';
import { removeValue, setValue } from '../../request/edits.ts';
import { reaching } from '../../request/fieldUses.ts';
import { valueAt } from '../../request/parse.ts';
import { printJson } from '../../request/print.ts';
import { after, insert, move, type Change } from './arrange.ts';
import { fieldNamed, levelIn } from './fields.ts';
import {
  branchAt,
  chainOf,
  descendantsOf,
  optionsPath,
  outlineOf,
  rootOf,
  type Branch,
  type Stock,
} from './outline.ts';
import { isCut, sizeOf, WIDE_SIZE } from './recipes.ts';
import { leadsThrough, referencesIn } from './references.ts';

export interface Note {
  readonly message: string;
  readonly remedy?: { readonly label: string; readonly apply: (text: string) => Change };
}

/** The answers that a branch has, one for each bucket around it. */
function answersOf(branch: Branch, aggregations: Json | undefined): (Json | undefined)[] {
  const bucketsIn = (answer: Json | undefined) =>
    isJsonObject(answer) && answer.buckets ? Object.values(answer.buckets) : [answer];
  const holders = chainOf(branch.parent!).reduce(
    (level, { name }) => level.flatMap((holder) => bucketsIn(valueAt(holder, [name]))),
    [aggregations],
  );
  return holders.map((holder) => valueAt(holder, [branch.name]));
}

/** A pipeline that weighs the branch's buckets against each other, and so needs them all. */
function readerOfAll(branch: Branch): Branch | undefined {
  const inside = branch.children.find(
    ({ kind, about, options }) =>
      kind === 'normalize' || (about?.shape === 'none' && (options.script ?? options.sort)),
  );
  return inside ?? referencesIn(rootOf(branch)).find((reference) => leadsThrough(reference, branch))?.owner;
}

function sizeNote(branch: Branch, aggregations: Json | undefined): Note | undefined {
  const reader = isCut(branch) && readerOfAll(branch);
  if (!reader) return undefined;
  const others = answersOf(branch, aggregations).map((answer) =>
    Number(valueAt(answer, ['sum_other_doc_count']) ?? 0),
  );
  const left = others.reduce((sum, count) => sum + count, 0);
  if (left === 0) return undefined;
  const wider = Math.max(WIDE_SIZE, 10 * sizeOf(branch));
  return {
    message: `The pipeline ${reader.name} sees only the first ${plural(sizeOf(branch), 'bucket')}. The rest, with ${plural(left, 'document')}, are left out.`,
    remedy: {
      label: `Raise size to ${wider.toLocaleString('en')}`,
      apply: (text) => ({ text: setValue(text, [...optionsPath(branch), 'size'], wider), path: branch.path }),
    },
  };
}

/** Puts the branch inside the steps that reach the rows of `level`. */
function enclose(text: string, branch: Branch, level: string | undefined, { kinds }: Stock): Change {
  const { name, body } = reaching(levelIn(branch.parent!), level, { name: 'place', body: {} });
  const steps = insert(text, after(branch), name, printJson(body));
  const place = descendantsOf(branchAt(outlineOf(steps.text, kinds), steps.path)).at(-1)!;
  const emptied = removeValue(steps.text, place.path);
  const root = outlineOf(emptied, kinds);
  return move(emptied, branchAt(root, branch.path), { holder: branchAt(root, place.parent!.path) });
}

function fieldNote(branch: Branch, stock: Stock): Note | undefined {
  const name = branch.options.field;
  if (typeof name !== 'string' || stock.fields.length === 0) return undefined;
  const field = fieldNamed(stock.fields, name);
  // Sub-fields, the keys of a flattened field and fields such as `_index` are not listed.
  const mayBeUnlisted =
    name.startsWith('_') ||
    stock.fields.some((other) => other.type !== 'nested' && name.startsWith(`${other.name}.`));
  if (!field) return mayBeUnlisted ? undefined : { message: `This dataset has no field named ${name}.` };
  if (field.nestedUnder === levelIn(branch.parent!)) return undefined;
  const owner = field.nestedUnder ? `the nested ${field.nestedUnder}` : 'whole documents';
  return {
    message: `${field.name} belongs to ${owner}, so it has no values here.`,
    remedy: { label: 'Add the step to it', apply: (text) => enclose(text, branch, field.nestedUnder, stock) },
  };
}

/** `aggregations` is that part of the answer to this very request, once it has come. */
export const notesOn = (branch: Branch, stock: Stock, aggregations?: Json): Note[] =>
  [fieldNote(branch, stock), sizeNote(branch, aggregations)].filter((note) => note !== undefined);
