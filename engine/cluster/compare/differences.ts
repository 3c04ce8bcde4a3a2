import type { Difference, DifferenceCause } from '../../protocol/clusters.ts';
import type { Figure, Figures } from './figures.ts';

/** Sums of the same numbers, added in another order, differ by less. */
const RELATIVE_TOLERANCE = 1e-9;

function agree(a?: Figure, b?: Figure): boolean {
  const [x, y] = [a?.value, b?.value];
  if (typeof x !== 'number' || typeof y !== 'number' || (Number.isSafeInteger(x) && Number.isSafeInteger(y)))
    return x === y;
  return Math.abs(x - y) <= RELATIVE_TOLERANCE * Math.max(Math.abs(x), Math.abs(y));
}

export function differ(local: Figures, other: Figures): boolean {
  return local.size !== other.size || [...local].some(([id, figure]) => !agree(figure, other.get(id)));
}

/**
 * The figures on which two answers disagree, and why. `untruncated` is the other side's answer once its shards
 * are told to hold nothing back: whatever that mends was truncation.
 */
export function differencesBetween(local: Figures, other: Figures, untruncated: Figures): Difference[] {
  function causeOf(id: string, { estimated, within = id }: Figure): DifferenceCause {
    if (agree(local.get(id), untruncated.get(id))) return 'shard-truncation';
    if (!agree(local.get(within), untruncated.get(within))) {
      const holder = local.get(within) ?? untruncated.get(within);
      return holder?.estimated ? 'sketch' : 'data';
    }
    if (!estimated) return 'data';
    // A bucket that was cut short also feeds its sketch fewer documents.
    return agree(other.get(within), untruncated.get(within)) ? 'sketch' : 'shard-truncation';
  }

  return [...new Map([...local, ...other])].flatMap(([id, figure]) => {
    const { within = id } = figure;
    // A bucket that one side lacks is one difference, whatever it holds.
    if (within !== id && local.has(within) !== other.has(within)) return [];
    if (agree(local.get(id), other.get(id))) return [];
    return [
      {
        path: figure.path,
        local: local.get(id)?.value,
        other: other.get(id)?.value,
        cause: causeOf(id, figure),
      },
    ];
  });
}
