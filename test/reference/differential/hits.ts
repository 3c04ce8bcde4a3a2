/** Floats that were summed in another order agree this closely. */
const SCORE_TOLERANCE = 2e-5;

const scoresById = ({ body }) =>
  new Map<string, number>(body.hits.hits.map(({ _id, _score }) => [_id, _score]));

/** How two answers to one search differ, if they do. Hits that tie may come in any order. */
export function differenceOfHits([ours, theirs], { scores = true } = {}): string | undefined {
  if (ours.status !== 200 || theirs.status !== 200) {
    if (ours.status === 400 && theirs.status >= 400) return undefined;
    const [own, other] = [ours, theirs].map(
      ({ status, body }) => `${status} ${body.error?.root_cause[0]?.reason ?? ''}`,
    );
    return `we answered ${own}; OpenSearch ${other}`;
  }
  const [own, other] = [scoresById(ours), scoresById(theirs)];
  const [extra, missing] = [new Set(own.keys()).difference(other), new Set(other.keys()).difference(own)];
  if (extra.size + missing.size > 0)
    return `of ${other.size} hits, we add [${[...extra].join()}] and miss [${[...missing].join()}]`;
  if (ours.body.hits.total.value !== theirs.body.hits.total.value) return 'the totals differ';
  let previous = Infinity;
  for (const [id, score] of scores ? own : []) {
    const expected = other.get(id)!;
    if (Math.abs(score - expected) > SCORE_TOLERANCE * Math.max(expected, 0.01))
      return `[${id}] scores ${score}, not ${expected}`;
    if (score > previous) return `[${id}] is out of order`;
    previous = score;
  }
  return undefined;
}
