import { z } from 'zod';
import { formatIp, parseCidr, parseIp } from '../../mapping/ip.ts';
import { badRequest } from '../../protocol/errors.ts';
import { valueOptions } from '../../values/open.ts';
import { Buckets } from '../framework/buckets.ts';
import { defineAggregation } from '../framework/kind.ts';
import { ADDRESSES, addressKeys, addressOfNumber, numberOfAddress } from './ranges/addresses.ts';
import { rangesOptions } from './ranges/ranged.ts';

const END = 2n ** 128n;

const rangeOption = () =>
  z.strictObject({
    from: z.string().nullish(),
    to: z.string().nullish(),
    mask: z.string().optional(),
    key: z.string().optional(),
  });

function endsOf({ from, to, mask }: z.output<ReturnType<typeof rangeOption>>): [from: bigint, to: bigint] {
  const read = (text: string | null | undefined, open: bigint) => {
    const address = text ? parseIp(text) : undefined;
    if (text && !address) throw badRequest(`[${text}] is not an IP address`);
    return address ? numberOfAddress(address) : open;
  };
  if (mask === undefined) return [read(from, 0n), read(to, END)];
  const block = parseCidr(mask);
  if (!block) throw badRequest(`[${mask}] is not a block of addresses, such as 10.0.0.0/8`);
  return [numberOfAddress(block.first), numberOfAddress(block.last) + 1n];
}

export const ipRange = defineAggregation({
  summary: 'A bucket for each of some ranges of addresses.',
  role: 'bucket',
  shape: 'range-buckets',
  fields: ADDRESSES,
  example: { field: 'client_ip', ranges: [{ mask: '0.0.0.0/1' }, { from: '128.0.0.0' }] },
  options: () =>
    valueOptions().extend({
      ...rangesOptions(),
      ranges: z.array(rangeOption()).min(1).describe('Each is a `mask`, or a `from` and a `to`.'),
    }),
  collector(options, context) {
    const ranges = options.ranges
      .map((range) => ({ ends: endsOf(range), name: range.key ?? range.mask }))
      .sort(({ ends: a }, { ends: b }) => Number(a[0] - b[0]) || Number(a[1] - b[1]));
    const readers = ranges.map(({ ends: [from, to] }, key) =>
      addressKeys(options, context, (address) =>
        address < from
          ? { key: -1, until: from }
          : address < to
            ? { key, until: to }
            : { key: -1, until: END },
      ),
    );
    const buckets = new Buckets(context, { width: ranges.length });
    return buckets.collector({
      collect: (batch) => readers.forEach((read) => buckets.collect(read(batch))),
      result(owner) {
        context.pass.countBuckets(ranges.length);
        const shown = ranges.map(({ ends, name }, at) => {
          const [from, to] = ends.map((end) =>
            end % END === 0n ? undefined : formatIp(addressOfNumber(end)),
          );
          const key = name ?? `${from ?? '*'}-${to ?? '*'}`;
          return buckets.show(
            buckets.find(owner, at),
            { key: options.keyed ? undefined : key, from, to },
            key,
          );
        });
        return { body: {}, buckets: shown, keyed: options.keyed };
      },
    });
  },
});
