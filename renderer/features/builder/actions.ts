/** Joins the pure edits to the active tab, and fetches what they need to know of the data. */
import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import type { RequestPath } from '../../../engine/protocol/errors.ts';
import { stringifyJson, type Json, type JsonObject } from '../../../engine/protocol/json.ts';
import { useKinds } from '../../client/useKinds.ts';
import { attempt, notify } from '../../ui/notices.ts';
import { isContinuous, spanOf } from '../datasets/profile.ts';
import { fieldsOf } from '../datasets/store.ts';
import { removeValue } from '../request/edits.ts';
import { requestOf } from '../request/parse.ts';
import { patchValue } from '../request/patch.ts';
import { scopeOf } from '../request/scope.ts';
import { activeTab, editRequest } from '../tabs/store.ts';
import { addKind, addUseOfField, redefine, droppedAs } from './model/add.ts';
import type { Change, Place } from './model/arrange.ts';
import type { Option } from './model/controls.ts';
import { fieldNamed, withComputed } from './model/fields.ts';
import { withSourceNames } from './model/lists.ts';
import { branchAt, outlineOf, samePath, type Branch, type Stock } from './model/outline.ts';
import { applyRecipe, type Recipe } from './model/recipes.ts';
import { dependsOnSpan, fitted } from './model/seeds.ts';
import { useAttention } from './store.ts';

function currentStock(): Stock {
  const { dataset, text } = activeTab()!;
  return { kinds: useKinds.getState(), fields: withComputed(fieldsOf(dataset), requestOf(text)) };
}

/** `open` shows the form of what changed, `focus` only goes to its card, and `stay` leaves the focus alone. */
type Then = 'open' | 'focus' | 'stay';

/** Makes one undoable edit to `subject`, whose form stays open if it was. */
export function change(edit: (text: string) => Change, then: Then, subject?: RequestPath): void {
  const { text, path } = edit(activeTab()!.text);
  editRequest(() => text);
  useAttention.setState(({ open }) => ({
    open: then === 'open' || (open && subject && samePath(open, subject)) ? path : open,
    focus: then === 'stay' ? undefined : { path, part: 'card' },
  }));
}

/** Sets or unsets an option. Keystrokes in one box share a step of the undo history. */
export function setOption(
  { path, clears }: Pick<Option, 'path' | 'clears'>,
  value: Json | undefined,
  typed = false,
): void {
  editRequest(
    (text) => (value === undefined ? removeValue(text, clears) : patchValue(text, path, value)),
    typed ? JSON.stringify(path) : undefined,
  );
}

/** Sets an option that is, or holds, a field of `branch` other than its main one. */
export function setInnerField(branch: Branch, { path }: Option, value: Json | undefined): void {
  editRequest((text) => withSourceNames(patchValue(text, path, value), branch));
}

/** The span of a field among the documents that the request matches, or among all if its query is at fault. */
async function spanNow(field: DatasetField | undefined) {
  if (!field || !isContinuous(field)) return undefined;
  const { dataset, text } = activeTab()!;
  return spanOf(dataset, field, undefined, scopeOf(requestOf(text))).catch(() => spanOf(dataset, field));
}

/** Waits for `needed`, then edits the branch as it stands by then, if the tab is still the active one. */
function onceKnown<Known>(
  action: string,
  { path }: Branch,
  needed: Promise<Known>,
  edit: (branch: Branch, known: Known, stock: Stock) => void,
): void {
  const id = activeTab()?.id;
  attempt(action, async () => {
    const known = await needed;
    const tab = activeTab();
    if (!tab || tab.id !== id) return;
    const stock = currentStock();
    const branch = branchAt(outlineOf(tab.text, stock.kinds), path);
    if (samePath(branch.path, path)) edit(branch, known, stock);
  });
}

async function fittedToData(options: JsonObject): Promise<JsonObject> {
  const field = dependsOnSpan(options) ? fieldNamed(currentStock().fields, options.field) : undefined;
  const span = await spanNow(field);
  return field && span ? fitted(options, field, span) : options;
}

export function add(under: Branch, kind: string, seeded: JsonObject): void {
  onceKnown('Adding an aggregation', under, fittedToData(seeded), (holder, options, stock) =>
    change((text) => addKind(text, holder, kind, options, stock), 'open'),
  );
}

/** Ranges or an interval of dates that the user chose stay with their kind. An interval of numbers suits one field alone. */
async function refitted({ kind, options }: Branch, newKind: string, wanted: JsonObject): Promise<JsonObject> {
  const mayBeChosen = kind === newKind && typeof options.interval !== 'number';
  const isChosen = mayBeChosen && !isSame(await fittedToData(options), options);
  return isChosen ? wanted : fittedToData(wanted);
}

const isSame = (a: JsonObject, b: JsonObject) => stringifyJson(a) === stringifyJson(b);

/** Gives a branch another kind or field. */
export function become(subject: Branch, kind: string, wanted: JsonObject): void {
  onceKnown('Changing an aggregation', subject, refitted(subject, kind, wanted), (branch, known, stock) =>
    change((text) => redefine(text, branch, kind, known, stock), 'stay', branch.path),
  );
}

export function dropField(name: string, place: Place, role: 'bucket' | 'metric'): void {
  const field = fieldNamed(currentStock().fields, name);
  if (!field) return;
  onceKnown(
    `Adding ${name}`,
    place.holder,
    spanNow(role === 'bucket' ? field : undefined),
    (holder, span, stock) => {
      const use = droppedAs(field, role, span ? span.to - span.from : 0, stock);
      const before = holder.children.find((child) => child.name === place.before?.name);
      if (use) change((text) => addUseOfField(text, { holder, before }, field, use, stock), 'focus');
      else notify(`${name} has no values that can be aggregated.`);
    },
  );
}

export function cook(recipe: Recipe, holder: Branch, metric?: Branch): void {
  const cooked = applyRecipe(activeTab()!.text, holder, recipe, currentStock(), metric);
  change(() => cooked, 'open');
  if (cooked.notice) notify(cooked.notice);
}
