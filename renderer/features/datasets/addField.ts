import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import { useKinds } from '../../client/useKinds.ts';
import { addUse, bucketChain, usesOf, type FieldUse } from '../request/fieldUses.ts';
import { requestOf } from '../request/parse.ts';
import { scopeOf } from '../request/scope.ts';
import { activeTab, editRequest } from '../tabs/store.ts';
import type { Tab } from '../tabs/tab.ts';
import { isContinuous, spanOf } from './profile.ts';

/** The drag-and-drop type that carries a field's name. */
export const FIELD_DRAG_TYPE = 'application/x-aggscope-field';

/** The likeliest use of a field, with an interval that suits the documents that the tab's request matches. */
async function likeliestUse(tab: Tab, field: DatasetField): Promise<FieldUse | undefined> {
  const scope = scopeOf(requestOf(tab.text));
  const span = isContinuous(field) ? await spanOf(tab.dataset, field, undefined, scope) : undefined;
  return usesOf(field, span && span.to - span.from).at(0);
}

/** Adds a use of the field under the request's innermost buckets. */
export async function addField(tab: Tab, field: DatasetField, chosen?: FieldUse): Promise<void> {
  const use = chosen ?? (await likeliestUse(tab, field));
  if (!use || activeTab()?.id !== tab.id) return;
  editRequest((text) => addUse(text, bucketChain(requestOf(text), useKinds.getState()), field, use));
}
