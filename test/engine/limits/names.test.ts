import { expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { must } = useEngine({ threads: 1 });

test.for(['__proto__', 'constructor'])(
  '%s is an ordinary name for a field, a term and an aggregation',
  async (name) => {
    const named = (value) => Object.fromEntries([[name, value]]);
    const own = (object) => Object.getOwnPropertyDescriptor(object, name)?.value;
    const index = `/named-${name}`;
    await must('PUT', `${index}/_doc/1`, { ...named('old'), n: 2 });
    await must('POST', `${index}/_update/1?refresh`, { doc: named(name) });
    const query = { term: named(name) };
    const { hits, aggregations } = await must('POST', `${index}/_search`, {
      query,
      fields: [name],
      script_fields: { copy: { script: `doc['${name}.keyword'].value` } },
      _source: [name],
      highlight: { fields: named({}) },
      aggs: {
        ...named({ terms: { field: name }, aggs: named({ sum: { field: 'n' } }) }),
        total: { sum_bucket: { buckets_path: `${name}>${name}` } },
        filters: { filters: { filters: named(query) } },
        ranges: { range: { field: 'n', keyed: true, ranges: [{ key: name, from: 0 }] } },
        pages: { composite: { sources: [named({ terms: { field: name } })], after: named('A') } },
        top: { top_metrics: { metrics: { field: name }, sort: 'n' } },
      },
    });
    const [{ _source, fields, highlight }] = hits.hits;
    expect([own(_source), own(fields), fields.copy, own(highlight)]).toEqual([
      name,
      [name],
      [name],
      [`<em>${name}</em>`],
    ]);
    const [bucket] = own(aggregations).buckets;
    const { total, filters, ranges, pages, top } = aggregations;
    expect([bucket.key, own(pages.after_key), own(top.top[0].metrics)]).toEqual([name, name, name]);
    expect([own(bucket).value, total.value]).toEqual([2, 2]);
    expect([own(filters.buckets).doc_count, own(ranges.buckets).doc_count]).toEqual([1, 1]);
    const mapping = (await must('GET', `${index}/_mapping`))[index.slice(1)].mappings;
    expect(own(mapping.properties)).toHaveProperty('type');
  },
);

test('__proto__ is an ordinary name for an analyzer and a dynamic template', async () => {
  const named = (value) => Object.fromEntries([['__proto__', value]]);
  const mapping = { type: 'text', analyzer: '__proto__' };
  await must('PUT', '/named-parts', {
    settings: { analysis: { analyzer: named({ tokenizer: 'keyword' }) } },
    mappings: { dynamic_templates: [named({ match_mapping_type: 'string', mapping })] },
  });
  await must('PUT', '/named-parts/_doc/1?refresh', { note: 'Two Words' });
  const counts = ['Two Words', 'two'].map(async (note) => {
    return (await must('POST', '/named-parts/_count', { query: { match: { note } } })).count;
  });
  expect(await Promise.all(counts)).toEqual([1, 0]);
});
