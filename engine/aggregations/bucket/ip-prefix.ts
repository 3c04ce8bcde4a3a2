import { z } from 'zod';
import { formatIp } from '../../mapping/ip.ts';
import { badRequest } from '../../protocol/errors.ts';
import { flag, integer } from '../../protocol/options.ts';
import { InternedKeys } from '../../values/interned.ts';
import { advanced, fieldOption } from '../../values/open.ts';
import { Buckets } from '../framework/buckets.ts';
import { defineAggregation } from '../framework/kind.ts';
import { ADDRESSES, addressKeys, addressOfNumber } from './ranges/addresses.ts';

/** IPv4 addresses lie in this block of IPv6. */
const IPV4 = 0xffffn << 32n;

export const ipPrefix = defineAggregation({
  summary: 'A bucket for each subnet of one size.',
  role: 'bucket',
  shape: 'term-buckets',
  fields: ADDRESSES,
  example: { field: 'client_ip', prefix_length: 24 },
  options: () =>
    z.strictObject({
      field: fieldOption(),
      prefix_length: integer(0, 128).describe('How many leading bits a subnet’s addresses share.'),
      is_ipv6: flag().default(false).describe('Whether that counts from the start of an IPv6 address.'),
      append_prefix_length: flag()
        .default(false)
        .meta({ description: 'Writes keys such as 10.0.0.0/8.', ...advanced }),
      min_doc_count: integer(1)
        .default(1)
        .meta({ description: 'Leaves out subnets with fewer documents.', ...advanced }),
      keyed: flag()
        .default(false)
        .meta({ description: 'Writes an object instead of a list.', ...advanced }),
    }),
  collector(options, context) {
    const { prefix_length: length, is_ipv6: isIpv6, keyed } = options;
    if (!isIpv6 && length > 32) throw badRequest('an IPv4 [prefix_length] is at most 32');
    const size = 1n << BigInt((isIpv6 ? 128 : 32) - length);
    const subnets = new InternedKeys<bigint>(() => undefined);
    const read = addressKeys(options, context, (address) => {
      const start = address - (address % size);
      return { key: subnets.intern(start), until: start + size };
    });
    const buckets = new Buckets(context, subnets);
    const netmask = isIpv6 ? undefined : formatIp(addressOfNumber(IPV4 + 2n ** 32n - size));
    return buckets.collector({
      collect: (batch) => buckets.collect(read(batch)),
      result(owner) {
        const { counts, layout } = buckets;
        const filled = [...layout.bucketsOf(owner)].filter(
          (bucket) => counts[bucket] >= options.min_doc_count,
        );
        context.pass.countBuckets(filled.length);
        const shown = filled
          .sort((a, b) => subnets.compare(layout.keyOf(a), layout.keyOf(b)))
          .map((bucket) => {
            const key =
              formatIp(addressOfNumber(subnets.value(layout.keyOf(bucket)))) +
              (options.append_prefix_length ? `/${length}` : '');
            return buckets.show(
              bucket,
              { key: keyed ? undefined : key, netmask, is_ipv6: isIpv6, prefix_length: length },
              key,
            );
          });
        return { body: {}, buckets: shown, keyed };
      },
    });
  },
});
