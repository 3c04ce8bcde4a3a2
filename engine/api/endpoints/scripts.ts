import { z } from 'zod';
import { catalogue } from '../../indices/catalogue.ts';
import { findStoredScript, removeStoredScript, storeScript } from '../../indices/stored-scripts.ts';
import { EngineError } from '../../protocol/errors.ts';
import { parseOptions } from '../../protocol/options.ts';
import { checkSyntax } from '../../script/compile.ts';
import { IndexReader } from '../../segment/reader.ts';
import { executeOptions, executeScript } from '../../values/script-trial.ts';
import { endpoint, jsonBody, Outcome, scriptedBody } from '../endpoint.ts';
import { ACKNOWLEDGED } from './index-lists.ts';

const timeouts = { timeout: z.string().optional(), master_timeout: z.string().optional() };

const storedScript = () =>
  z.strictObject({
    script: z.strictObject({ lang: z.enum(['painless', 'expression']), source: z.string() }),
  });

export const scriptEndpoints = {
  putScript: endpoint({ ...timeouts, context: z.string().optional() }, (call) => {
    const { script } = parseOptions(storedScript(), jsonBody(call));
    checkSyntax(script);
    storeScript(call.parts.id!, script);
    return ACKNOWLEDGED;
  }),

  getScript: endpoint(timeouts, ({ parts: { id = '' } }) => {
    const script = findStoredScript(id);
    return new Outcome(script ? 200 : 404, { _id: id, found: script !== undefined, script });
  }),

  deleteScript: endpoint(timeouts, ({ parts: { id = '' } }) => {
    if (removeStoredScript(id)) return ACKNOWLEDGED;
    throw new EngineError(404, 'resource_not_found_exception', `there is no stored script [${id}]`);
  }),

  executeScript: endpoint({}, (call) => {
    const options = parseOptions(executeOptions(), scriptedBody(call));
    const [snapshot] = options.context_setup ? catalogue().snapshots(options.context_setup.index) : [];
    return { result: executeScript(options, snapshot && new IndexReader(snapshot).mapping) };
  }),
};
