import { useEngine } from '../harness.ts';

/** An engine, with short ways to ask it what a query finds. Documents get the ids 1, 2, 3 and so on. */
export function useQueries() {
  const engine = useEngine();
  const load = (index: string, properties, docs, { settings = {}, segments = 2 } = {}) =>
    engine.load(
      index,
      { settings, mappings: { properties }, docs: docs.map((doc, at) => ({ _id: String(at + 1), ...doc })) },
      { segments },
    );
  const hits = async (index: string, query) => (await engine.search(index, { query, size: 1000 })).hits.hits;
  return {
    engine,
    load,
    found: async (index: string, query) =>
      (await hits(index, query)).map(({ _id }) => Number(_id)).toSorted((a, b) => a - b),
    scores: async (index: string, query) =>
      Object.fromEntries((await hits(index, query)).map(({ _id, _score }) => [_id, _score])),
    refusal: async (index: string, query) => {
      const { status, body } = await engine.send('POST', `/${index}/_search`, { query });
      return `${status} ${body.error?.reason}`;
    },
  };
}
