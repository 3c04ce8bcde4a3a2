import type { DatasetField } from '../../../../engine/protocol/datasets.ts';
import { useLoaded } from '../../../client/useLoaded.ts';
import { frequentValues } from '../../datasets/profile.ts';
import { textOf } from '../model/wording.ts';
import { useSurroundings } from '../store.ts';

const SUGGESTIONS = 20;

/** A field's commonest values, as they are typed. None until they load. */
export function useFrequentValues(field: DatasetField | undefined): string[] {
  const { dataset } = useSurroundings();
  const key = field?.aggregatesAs && `${dataset}/${field.name}`;
  const { value, loading, error } = useLoaded(key, (signal) =>
    frequentValues(dataset, field!, SUGGESTIONS, signal),
  );
  if (!key || !value || loading || error) return [];
  return value.map((bucket) => bucket.key_as_string ?? textOf(bucket.key));
}
