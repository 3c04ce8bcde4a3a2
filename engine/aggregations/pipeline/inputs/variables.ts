import { z } from 'zod';
import { byName } from '../../../protocol/options.ts';
import { scriptOption } from '../../../script/compile.ts';
import type { Bucket } from '../../framework/answer.ts';
import type { PipelineContext } from '../../framework/kind.ts';
import { gapPolicyOption, pathReader } from './buckets-path.ts';

/** The options of the pipelines that run a script on each bucket. */
export const scriptedOptions = () =>
  z.strictObject({
    buckets_path: z
      .union([
        byName(z.string()),
        z.string().transform((path) => ({ _value: path })),
        z
          .array(z.string())
          .transform((paths) => Object.fromEntries(paths.map((path, at) => [`_value${at}`, path]))),
      ])
      .meta({
        description: 'The path of each number that the script reads as `params.NAME`.',
        'x-holds': 'buckets-path',
      }),
    script: scriptOption().describe('Runs once for each bucket.'),
    gap_policy: gapPolicyOption(),
  });

/** Reads the script's variables in a bucket. One whose pipeline left no answer there is null. */
export function variablesReader(
  { buckets_path: paths, gap_policy: policy }: z.output<ReturnType<typeof scriptedOptions>>,
  context: PipelineContext,
): (bucket: Bucket) => Record<string, number | null> {
  const readers = Object.entries(paths).map(
    ([name, path]) => [name, pathReader(path, policy, context)] as const,
  );
  return (bucket) => Object.fromEntries(readers.map(([name, read]) => [name, read(bucket) ?? null]));
}
