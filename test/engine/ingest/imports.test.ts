import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { DuckDBInstance } from '@duckdb/node-api';
import { describe, expect, test } from 'vitest';
import { mappingThatKeeps } from '../../../engine/protocol/imports.ts';
import { ndjson } from '../harness.ts';
import { useImporter } from './importer.ts';

const { run, read, preview, post, register, must, send, search, dataDir } = useImporter();
const mapped = (properties, root = {}) => ({ mapping: { ...root, properties } });

describe('containers', () => {
  test('zstd and gzip are unpacked, also around UTF-16', async () => {
    const utf16 = Buffer.from('\ufefftea\tcups\n抹茶\t5\n', 'utf16le');
    const { docs } = await read([zstdCompressSync('\ufefftea,cups\nchai,2\n'), gzipSync(utf16)]);
    expect(docs).toEqual([
      { tea: 'chai', cups: 2 },
      { tea: '抹茶', cups: 5 },
    ]);
  });

  test.for([
    ['gzip', gzipSync],
    ['zstd', zstdCompressSync],
  ])('a cut-off %s file is refused', async ([, compress]) => {
    const whole = compress(
      `a,b\n${Array.from({ length: 50_000 }, (_, row) => `${row},${row * row}\n`).join('')}`,
    );
    await expect(run(whole.subarray(0, whole.length - 100))).rejects.toThrow(/cut off or damaged/);
  });

  test('a workbook is refused by name', async () => {
    await expect(run('PK\x03\x04rest')).rejects.toThrow(/save the sheet as CSV/);
  });

  test('Parquet keeps its types and every digit', async () => {
    const path = join(dataDir, 'rows.parquet');
    const duck = await (await DuckDBInstance.create()).connect();
    const columns = `9007199254740993 AS id, 2::DOUBLE AS size, 0.07::DECIMAL(9, 2) AS price, DATE '2025-03-04' AS day,
      TIMESTAMP '2025-03-04 09:15:02.000001' AS seen, ['x', 'y'] AS tags, {'town': 'Tor'} AS ship, NULL::INT AS gap`;
    await duck.run(`COPY (SELECT ${columns}) TO '${path}' (COMPRESSION zstd)`);
    const { docs, types } = await read(readFileSync(path));
    const seen = '2025-03-04T09:15:02.000001000Z';
    expect(docs).toEqual([
      {
        id: 2n ** 53n + 1n,
        size: 2,
        price: 0.07,
        day: '2025-03-04',
        seen,
        tags: ['x', 'y'],
        ship: { town: 'Tor' },
        gap: null,
      },
    ]);
    expect(types).toMatchObject({ id: 'long', size: 'double', day: 'date', seen: 'date_nanos' });
  });

  test('several files decide a type together', async () => {
    const { docs, report } = await read(['code,n\n1.10,1\n2,2\n', 'n,code\n3,beta\n']);
    expect(docs.map(({ code }) => code)).toEqual(['1.10', '2', 'beta']);
    expect(report.widened).toMatchObject([{ value: 'beta', line: 2 }]);
  });
});

describe('exports', () => {
  const hit = (_id, n) => ({ _id, _source: { n } });

  test('a search answer gives its hits, with their ids', async () => {
    const { index } = await run(JSON.stringify({ took: 1, hits: { hits: [hit('a', 1), hit('b', 2)] } }));
    expect((await must('GET', `/${index}/_doc/b`))._source).toEqual({ n: 2 });
  });

  test('documents that share an id are all kept, under new ids', async () => {
    const { index, report } = await run(ndjson([hit('a', 1), hit('a', 2)]));
    expect(new Set((await search(index)).hits.hits.map(({ _id }) => _id)).size).toBe(2);
    expect(report.notes).toEqual([expect.stringContaining('comes twice')]);
  });

  test('the features of GeoJSON are documents with a place', async () => {
    const geometry = { type: 'Point', coordinates: [4.9, 52.4] };
    const features = [{ type: 'Feature', properties: { town: 'Amsterdam' }, geometry }];
    const { docs, types } = await read(JSON.stringify({ type: 'FeatureCollection', features }));
    expect(docs).toEqual([{ town: 'Amsterdam', geometry }]);
    expect(types.geometry).toBe('geo_point');
  });

  test('a document whose date is not in ISO form can be updated', async () => {
    const { index } = await run(ndjson([{ at: '14/Mar/2025:09:15:02 +0100', n: 1 }]));
    const [{ _id }] = (await search(index)).hits.hits;
    await must('POST', `/${index}/_update/${_id}?refresh`, { doc: { n: 2 } });
    const { aggregations } = await search(index, { aggs: { last: { max: { field: 'at' } } } });
    expect(aggregations.last.value).toBe(Date.UTC(2025, 2, 14, 8, 15, 2));
  });
});

describe("a user's mapping", () => {
  const PRICES = 'job,price\nfence,"1,200.5"\ngate,pending\nroof,007\n';

  test('skips and reports the rows that do not fit', async () => {
    const { docs, report } = await read(PRICES, mapped({ price: { type: 'double' } }));
    expect(docs.map(({ job }) => job)).toEqual(['fence', 'roof']);
    expect(docs[0].price).toBe(1200.5);
    expect(report.skippedLines).toMatchObject([{ line: 3, reason: 'in [price], [pending] is not a number' }]);
  });

  test('keeps a widened column as numbers when the report says how', async () => {
    const csv = 'job,price\nfence,1\ngate,pending\nroof,2.5\n';
    const [widened] = (await run(csv)).report.widened;
    const { index, docs } = await read(csv, { mapping: mappingThatKeeps(widened) });
    expect(docs.map(({ price }) => price)).toEqual([1, 'pending', 2.5]);
    expect((await search(index, { aggs: { all: { sum: { field: 'price' } } } })).aggregations.all.value).toBe(
      3.5,
    );
  });

  test('has nested objects, copies, stand-ins for null and formats', async () => {
    const source = {
      items: [
        { sku: 'cup', qty: 1 },
        { sku: 'pot', qty: 2 },
      ],
      first: 'Ada',
      tag: null,
      day: '20250304',
    };
    const { index, docs } = await read(
      ndjson([source, {}]),
      mapped({
        items: { type: 'nested' },
        first: { type: 'keyword', copy_to: 'all' },
        tag: { type: 'keyword', null_value: 'none' },
        day: { type: 'date', format: 'basic_date' },
      }),
    );
    expect(docs).toEqual([source, {}]);
    const item = { bool: { filter: [{ term: { 'items.sku': 'pot' } }, { term: { 'items.qty': 2 } }] } };
    const filter = [
      { term: { all: 'Ada' } },
      { term: { tag: 'none' } },
      { term: { day: '20250304' } },
      { nested: { path: 'items', query: item } },
    ];
    expect((await search(index, { query: { bool: { filter } } })).hits.total.value).toBe(1);
  });

  test('with dynamic off leaves other columns to _source', async () => {
    const { docs, types } = await read('a,b\n1,2\n', mapped({ a: { type: 'byte' } }, { dynamic: false }));
    expect({ docs, types }).toEqual({ docs: [{ a: 1, b: '2' }], types: { a: 'byte' } });
  });
});

describe('an index that exists', () => {
  test('is refused unless it is appended to or replaced', async () => {
    const { index } = await run('n\n1\n');
    await expect(run('n\n2\n', { index })).rejects.toThrow(/already exists/);
  });

  test('takes appended rows and fields, and its integers widen rather than lose a fraction', async () => {
    const { index } = await run('n,kind\n1,a\n');
    const { docs, types, report } = await read('n,kind,extra\n2.5,7,true\nmany,b,\n', {
      index,
      mode: 'append',
      headerLine: 1,
    });
    expect(docs).toEqual([
      { n: 1, kind: 'a' },
      { n: 2.5, kind: '7', extra: true },
    ]);
    expect(types).toEqual({ n: 'double', kind: 'keyword', extra: 'boolean' });
    expect(report.skippedLines).toMatchObject([{ line: 3 }]);
  });

  test('is replaced with its settings and chosen types kept, and the changes reported', async () => {
    const { index } = await run('zip,n,old\n1,1,x\n', mapped({ zip: { type: 'keyword' } }));
    await must('PUT', `/${index}/_settings`, { max_result_window: 5000 });
    const { docs, report } = await read('zip,n,new\n2,2.5,y\n', { index, mode: 'replace' });
    expect(docs).toEqual([{ zip: '2', n: 2.5, new: 'y' }]);
    expect((await must('GET', `/${index}/_settings`))[index].settings.index.max_result_window).toBe('5000');
    expect(report.notes).toEqual([
      'New fields: [new].',
      'Fields that are gone: [old].',
      'Fields whose type changed: [n] from long to double.',
    ]);
  });

  test('keeps its documents when a replacement fails', async () => {
    const { index } = await run('n\n1\n');
    await expect(run('day\n01/02/2025\n', { index, mode: 'replace' })).rejects.toThrow(/--date-order/);
    expect((await search(index)).hits.total.value).toBe(1);
  });
});

describe('a row of totals', () => {
  const SHEET = 'day,sold\n2025-01-01,2\n2025-01-02,3\nTotal,5\n';

  test('is pointed out', async () => {
    expect((await run(SHEET)).report.notes).toEqual([expect.stringMatching(/line 4.*--drop-totals/)]);
    expect((await preview(SHEET)).offers).toMatchObject([{ options: { dropTotals: true } }]);
  });

  test('is left out on request, and no longer makes text of its column', async () => {
    const { types, report } = await read(SHEET, { dropTotals: true });
    expect(types.day).toBe('date');
    expect(report).toMatchObject({ read: 3, loaded: 2, skippedLines: [{ line: 4 }] });
  });

  test('is offered for a file that is longer than the preview reads', async () => {
    const { offers } = await preview(`who,sold\n${'somebody or other,2\n'.repeat(60_000)}Total,120000\n`);
    expect(offers).toMatchObject([{ options: { dropTotals: true } }]);
  });

  test('is not any last row', async () => {
    expect((await run('who,sold\na,2\nb,3\nc,5\n', { dropTotals: true })).report.loaded).toBe(3);
  });
});

describe('the preview', () => {
  test('shows what was worked out, and the rows as they will be stored', async () => {
    expect(
      await preview('Markt\nTag;Preis\n25.03.2025;1,5\n26.03.2025;2\n', { rename: { Tag: 'day' } }),
    ).toMatchObject({
      options: {
        format: 'csv',
        separator: ';',
        headerLine: 2,
        decimalMark: ',',
        dateOrder: 'dmy',
        encoding: 'utf-8',
      },
      columns: [
        { name: 'day', original: 'Tag', type: 'date' },
        { name: 'Preis', type: 'double' },
      ],
      rows: [
        { day: '2025-03-25', Preis: 1.5 },
        { day: '2025-03-26', Preis: 2 },
      ],
      questions: [],
    });
  });

  test.for([
    ['dateOrder', 'day\n01/02/2025\n'],
    ['decimalMark', 'a\tb\nx\t1,250\n'],
    ['encoding', Buffer.from('dish\ncrème\n', 'latin1')],
  ])('asks for %s when the file leaves it open', async ([option, content]) => {
    expect((await preview(content)).questions).toMatchObject([{ option }]);
  });

  test('names the first line that will be skipped', async () => {
    const { firstSkipped } = await preview('a,b\n1,2\n3,4\n5,6,7\n8,9\n');
    expect(firstSkipped).toMatchObject({ line: 4, reason: 'it has 3 cells, and the table has 2' });
  });

  test('offers a latitude and a longitude as a place', async () => {
    const csv = 'town,Latitude,Longitude\nQuito,-0.2,-78.5\nNowhere,,\n';
    const [{ options }] = (await preview(csv)).offers;
    const { docs, types } = await read(csv, options);
    expect(docs.map((doc) => doc.geo_location)).toEqual([{ lat: -0.2, lon: -78.5 }, undefined]);
    expect(types.geo_location).toBe('geo_point');
  });

  test('offers a list of objects as nested', async () => {
    const { offers } = await preview(ndjson([{ items: [{ n: 1 }, { n: 2 }] }, {}]));
    expect(offers).toMatchObject([{ options: mapped({ items: { type: 'nested' } }) }]);
  });
});

describe('limits and failures', () => {
  test('too many fields are refused, and a document that is too deep is skipped', async () => {
    await expect(run(`${'a,'.repeat(30_000)}a\n1\n`)).rejects.toThrow(/limit is 20,000 fields/);
    const { report } = await run(`{"a":1}\n{"b":${'['.repeat(50_000)}${']'.repeat(50_000)}}\n`);
    expect(report.skippedLines).toMatchObject([{ line: 2, reason: expect.stringContaining('100 levels') }]);
  });

  test('a record past the limit is refused', async () => {
    await expect(run(`a,b\n1,2\n3,${'x'.repeat(65 * 2 ** 20)}`)).rejects.toThrow(
      /data.csv: the limit is .* bytes in one record/,
    );
  });

  test('an unknown option is refused by name', async () => {
    await expect(run('a\n1\n', { dateOrdr: 'dmy' })).rejects.toThrow(/unknown option \[dateOrdr\]/);
  });

  test('a failed or cancelled import leaves nothing behind', async () => {
    const rows = `a,b\n${'1,word\n'.repeat(600_000)}`;
    const files = () => readdirSync(join(dataDir, 'indices')).filter((name) => name.includes('build'));
    const spoiled = Buffer.concat([Buffer.from(rows), Buffer.of(0xff, 10)]);
    await expect(run(spoiled, { index: 'lost' })).rejects.toThrow(/line 600002: this is not utf-8/);
    const canceller = new AbortController();
    const response = await post({ files: [await register(rows)], index: 'lost' }, canceller.signal);
    canceller.abort();
    expect(await response.text()).toContain('task_cancelled_exception');
    expect((await send('GET', '/lost/_count')).status).toBe(404);
    expect(files()).toEqual([]);
  });
});
