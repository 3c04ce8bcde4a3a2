import { catalogue } from '../../indices/catalogue.ts';
import { EngineError } from '../../protocol/errors.ts';
import { parseJson, stringifyJson } from '../../protocol/json.ts';
import { endpoint, Outcome, type RawCall } from '../endpoint.ts';
import { ACKNOWLEDGED } from './index-lists.ts';

/** The prefix keeps the window's records apart from the engine's own. */
const kindOf = ({ parts }: Pick<RawCall, 'parts'>) => `saved/${parts.kind}`;

/** The window's saved work: any JSON, by kind and id. */
export const savedEndpoints = {
  listSaved: endpoint({}, (call) => catalogue().records.list(kindOf(call))),

  getSaved: endpoint({}, (call) => {
    const value = catalogue().records.get(kindOf(call), call.parts.id!);
    if (value !== undefined)
      return typeof value === 'object' && value ? value : new Outcome(200, stringifyJson(value));
    throw new EngineError(404, 'resource_not_found_exception', `nothing is saved as [${call.parts.id}]`);
  }),

  putSaved: endpoint({}, (call) => {
    catalogue().records.put(kindOf(call), call.parts.id!, parseJson(new TextDecoder().decode(call.body)));
    return ACKNOWLEDGED;
  }),

  deleteSaved: endpoint({}, (call) => ({
    acknowledged: catalogue().records.remove(kindOf(call), call.parts.id!),
  })),
};
