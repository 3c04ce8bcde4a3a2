import { parseCidr, parseIp } from '../../mapping/ip.ts';
import { raise } from '../runtime/exceptions.ts';
import { textOf, type Value } from '../runtime/values.ts';
import { defineClass } from './definition.ts';

const invalid = (text: string) =>
  raise('IllegalArgumentException', `[${text.slice(0, 80)}] is not an address`);

function blockOf(text: string) {
  const single = parseIp(text);
  const { first, last } = single ? { first: single, last: single } : (parseCidr(text) ?? invalid(text));
  return { javaClass: 'CIDR', first, last, toString: () => text };
}

export const CIDR = defineClass<ReturnType<typeof blockOf>>({
  name: 'CIDR',
  methods: {
    'boolean contains(def)': ({ first, last }, text: Value) => {
      if (text === null || text === '') return false;
      const address = parseIp(textOf(text)) ?? invalid(textOf(text));
      return Buffer.compare(first, address) <= 0 && Buffer.compare(address, last) <= 0;
    },
  },
  statics: { 'CIDR new(String)': blockOf },
});
