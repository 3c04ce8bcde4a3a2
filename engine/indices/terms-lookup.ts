import { isScalar, type Scalar } from '../protocol/options.ts';
import type { TermsLookup } from '../query/kinds/terms.ts';
import { pinning } from '../threads/cache.ts';
import { catalogue } from './catalogue.ts';
import { RealtimeIndex, valuesAt } from './realtime.ts';

/** The values that a `terms` query takes from another document. One that does not exist has none. */
export function lookUpTerms({ index: name, id, path, routing }: TermsLookup): Scalar[] {
  const { routing: aliasRouting, ...listed } = catalogue().single(name, false);
  return pinning(() => {
    const index = new RealtimeIndex(listed);
    const found = index.lookup.byId(id, index.shardOf(id, routing ?? aliasRouting));
    return valuesAt(found && index.source(found), path).filter(isScalar);
  });
}
