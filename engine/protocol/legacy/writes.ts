import type { JsonObject } from '../json.ts';
import { eachNamed, modernize, type Modernized } from './place.ts';
import { rewriteScriptHolder } from './script.ts';

/** Today's form of the body of `_update`, or of the line after an `update` action. */
export function modernizeUpdate(body: JsonObject): Modernized {
  return modernize(body, (node, place) => place.drop(rewriteScriptHolder(node, place), ['_type']));
}

const ACTION_NAMES = {
  _routing: 'routing',
  _version: 'version',
  _version_type: 'version_type',
  _retry_on_conflict: 'retry_on_conflict',
};

const rewriteAction = eachNamed((target, place) => place.rename(place.drop(target, ['_type']), ACTION_NAMES));

/** Today's form of an action line of `_bulk`, such as `{"index": {"_type": "tweet"}}`. */
export function modernizeBulkAction(action: JsonObject): Modernized {
  return modernize(action, rewriteAction);
}
