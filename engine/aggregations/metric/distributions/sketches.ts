import { z } from 'zod';
import { badRequest } from '../../../protocol/errors.ts';
import { integer, number } from '../../../protocol/options.ts';
import { advanced } from '../../../values/open.ts';
import type { Values } from '../../../values/values.ts';
import type { AggregationContext } from '../../framework/kind.ts';
import { exactDistribution, type Distribution } from './distribution.ts';
import { hdrHistograms } from './hdr.ts';
import { TDigests } from './t-digest.ts';

/** The options that ask for a t-digest in place of the exact answer. */
export const digestOptions = () => ({
  compression: number(z.number().min(0))
    .optional()
    .meta({ description: 'Estimates with a t-digest of this size.', ...advanced }),
  execution_hint: z
    .enum(['default', 'high_accuracy'])
    .optional()
    .meta({ description: 'Has no effect.', ...advanced }),
});

export const sketchOptions = () => ({
  tdigest: z
    .strictObject(digestOptions())
    .optional()
    .meta({ description: 'Estimates, as a cluster does.', ...advanced }),
  hdr: z
    .strictObject({ number_of_significant_value_digits: integer(0, 5).default(3) })
    .optional()
    .meta({ description: 'Estimates to a number of digits.', ...advanced }),
});

type SketchOptions = z.output<z.ZodObject<ReturnType<typeof sketchOptions>>> & {
  readonly compression?: number;
};

const DEFAULT_COMPRESSION = 100;

/** Exact, unless the request names a sketch. */
export function distributionOf(
  values: Values,
  { tdigest, hdr, compression }: SketchOptions,
  context: AggregationContext,
): Distribution {
  if (hdr && tdigest) throw badRequest('only one of [hdr] and [tdigest] can be given');
  if (hdr) return hdrHistograms(values, hdr.number_of_significant_value_digits, context);
  if (!tdigest && compression === undefined) return exactDistribution(values, context);
  context.pass.inOrder = true;
  return new TDigests(values, compression ?? tdigest?.compression ?? DEFAULT_COMPRESSION);
}
