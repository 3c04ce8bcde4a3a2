import type { Json } from '../../protocol/json.ts';
import { defineFieldType, misfit } from '../field.ts';
import { formatIp, parseIp } from '../ip.ts';
import { parsedOptions } from './shared-options.ts';

function parse(source: Json): Uint8Array {
  const address = typeof source === 'string' ? parseIp(source) : undefined;
  if (!address) throw misfit(source, 'an IP address');
  return address;
}

/** An address is a term of 16 bytes, so that terms sort as addresses do. */
export const ip = defineFieldType({
  options: parsedOptions,
  codec: () => ({
    storage: 'term',
    parse,
    bound: parse,
    survives: (source) => typeof source === 'string' && !source.includes(':'),
    spell: (address) => (typeof address === 'string' ? address : formatIp(address)),
    print: formatIp,
  }),
});
