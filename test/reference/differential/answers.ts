/** Sums in another order agree this closely. Points are stored to within this many degrees. */
const TOLERANCE = 1e-6;

const isObject = (value) => typeof value === 'object' && value !== null;

function firstDifference(ours, theirs, path: string): string | undefined {
  if (isObject(ours) && isObject(theirs)) {
    for (const key of new Set([...Object.keys(theirs), ...Object.keys(ours)])) {
      // OpenSearch adds an empty `meta` to some kinds, and counts here have no error to bound.
      if (key === 'meta' || key === 'doc_count_error_upper_bound') continue;
      // Its sums of squares lose the spread of dates.
      if (theirs.sum_of_squares > 1e18 && /^(sum_of|variance|std_)/.test(key)) continue;
      const difference = firstDifference(ours[key], theirs[key], `${path}.${key}`);
      if (difference) return difference;
    }
    return undefined;
  }
  const [own, other] = [ours, theirs].map((value) => (typeof value === 'bigint' ? Number(value) : value));
  if (own === other) return undefined;
  const areFractions = [own, other].every(Number.isFinite) && ![own, other].every(Number.isInteger);
  if (areFractions && Math.abs(own - other) < TOLERANCE * Math.max(1, Math.abs(other) / 1e6))
    return undefined;
  return `${path} is ${JSON.stringify(own)}, not ${JSON.stringify(other)}`.slice(0, 400);
}

/** How two answers' aggregations differ, if they do. What only OpenSearch refuses or fails at proves nothing. */
export function differenceOfAggregations([ours, theirs]): string | undefined {
  if (ours.status >= 500 || (ours.status !== 200 && theirs.status === 200))
    return `we answered ${ours.status}: ${ours.body.error.reason}`;
  if (theirs.status !== 200 || theirs.body._shards.failed > 0) return undefined;
  return firstDifference(ours.body.aggregations, theirs.body.aggregations, 'aggregations');
}

/** Each request that has one key less, or an aggregation's children in its place. */
function* simpler(value) {
  if (!isObject(value) || Array.isArray(value)) return;
  for (const [key, inner] of Object.entries(value)) {
    if (key !== 'aggs' && inner?.aggs) yield inner.aggs;
    const { [key]: _, ...rest } = value;
    if (key !== 'shard_size' && Object.keys(rest).length > 0) yield rest;
  }
  for (const [key, inner] of Object.entries(value)) {
    for (const less of simpler(inner)) yield { ...value, [key]: less };
  }
}

/** The least part of some aggregations on which `search` still gives two answers that differ in the same way. */
export async function shrunk(aggs, search): Promise<string> {
  const answers = await search(aggs);
  for (const less of simpler(aggs)) {
    const [ours, theirs] = await search(less);
    const isAlike = ours.status === answers[0].status && theirs.status === answers[1].status;
    if (isAlike && differenceOfAggregations([ours, theirs])) return shrunk(less, search);
  }
  return `${JSON.stringify(aggs)}: ${differenceOfAggregations(answers)}`;
}
