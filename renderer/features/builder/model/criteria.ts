import type { RequestPath } from '../../../../engine/protocol/errors.ts';
import { isJsonObject, type Json } from '../../../../engine/protocol/json.ts';
import { prune, removeValue, renameKey, setValue } from '../../request/edits.ts';
import type { Option } from './controls.ts';

export interface Criterion {
  readonly by: string;
  readonly descending: boolean;
  /** The criterion's own entry, and its direction. A bare name has no direction. */
  readonly at: RequestPath;
  readonly directionAt?: RequestPath;
}

/** The criteria of an `order` or a `sort`, in any of their spellings. */
export function criteriaIn(value: Json | undefined, at: RequestPath): Criterion[] {
  if (typeof value === 'string') return [{ by: value, descending: value === '_score', at }];
  if (Array.isArray(value)) return value.flatMap((item, index) => criteriaIn(item, [...at, index]));
  return Object.entries(isJsonObject(value) ? value : {}).map(([by, how]) => {
    const direction = isJsonObject(how) ? how.order : how;
    return {
      by,
      descending: typeof direction === 'string' ? direction.toLowerCase() === 'desc' : by === '_score',
      at: [...at, by],
      directionAt: isJsonObject(how) ? [...at, by, 'order'] : [...at, by],
    };
  });
}

export function withCriterion(text: string, was: Criterion, { by, descending }: Criterion): string {
  const direction = descending ? 'desc' : 'asc';
  if (!was.directionAt) return setValue(text, was.at, { [by]: direction });
  return renameKey(
    descending === was.descending ? text : setValue(text, was.directionAt, direction),
    was.at,
    by,
  );
}

export const withoutCriterion = (text: string, { path }: Option, { at }: Criterion) =>
  prune(removeValue(text, at), at.slice(0, -1), path.length - 1);
