import { changeAliases, noSuchAlias } from '../../indices/aliases.ts';
import { catalogue } from '../../indices/catalogue.ts';
import { endpoint, jsonBody, parseParams, toReply, type RawCall } from '../endpoint.ts';
import { ACKNOWLEDGED, adminParams, isNamed, listParams } from './index-lists.ts';

export function aliasesOfIndex(name: string, patterns?: string): Record<string, object> {
  const own = catalogue()
    .aliases()
    .filter(({ index, alias }) => index === name && isNamed(alias, patterns));
  return Object.fromEntries(own.map(({ alias, index: _index, ...options }) => [alias, options]));
}

const actionParams = parseParams(adminParams);

export const aliasReads = {
  getAliases: endpoint(listParams, ({ parts, params }) => {
    const entries = catalogue()
      .resolve(parts.index, params)
      .map(({ name }) => [name, { aliases: aliasesOfIndex(name, parts.name) }] as const)
      .filter(([, { aliases }]) => parts.name === undefined || Object.keys(aliases).length > 0);
    const wanted = parts.name?.split(',').filter((name) => !name.includes('*') && name !== '_all') ?? [];
    const missing = wanted.filter((name) => !entries.some(([, { aliases }]) => Object.hasOwn(aliases, name)));
    if (missing.length > 0) throw noSuchAlias(missing);
    return Object.fromEntries(entries);
  }),
};

export const aliasWrites = {
  /** `_aliases`, and the routes that stand for one of its actions. */
  changeAliases(call: RawCall) {
    const params = actionParams(call);
    const { index, name } = call.parts;
    const body = jsonBody(call);
    const action =
      call.method === 'DELETE'
        ? { remove: { index, aliases: name?.split(',') } }
        : { add: { alias: name, ...body, index } };
    const indices = changeAliases(index === undefined ? body : { actions: [action] });
    return { indices, reply: toReply({ ...ACKNOWLEDGED, errors: false }, params) };
  },
};
