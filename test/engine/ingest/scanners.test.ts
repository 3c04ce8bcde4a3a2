import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { EngineError } from '../../../engine/protocol/errors.ts';
import { parseJson, stringifyJson } from '../../../engine/protocol/json.ts';
import { importInChunks } from './chunked.ts';

const seed = Number(process.env.SEED ?? 5);
const runs = (numRuns) => ({ seed, numRuns: numRuns * Number(process.env.MORE_RUNS ?? 1) });
const sizes = fc.record({
  chunkBytes: fc.integer({ min: 1, max: 80 }),
  windowBytes: fc.integer({ min: 4, max: 64 }),
});
const plain = (value) => JSON.parse(stringifyJson(value));

const cell = fc.string({
  unit: fc.constantFrom('x', 'é', '港', '😀', ',', '"', '\n', '\r\n', '\\', ';'),
  maxLength: 5,
});
const table = fc.tuple(
  fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 8 }),
  fc.constantFrom('\n', '\r\n', '\r'),
  fc.boolean(),
);

function writeCsv([rows, lineEnd, quoteAll]) {
  const write = (text) => (quoteAll || /[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return [['a', 'b', 'c'], ...rows].map((row) => row.map(write).join(',')).join(lineEnd);
}

test('a table gives the cells that csv-parse finds, wherever its chunks and windows end', async () => {
  const property = fc.asyncProperty(table.map(writeCsv), sizes, async (csv, size) => {
    const filled = (row) => Object.entries(row).filter(([, text]) => text !== '');
    const rows = parse(csv, { columns: true }).filter((row) =>
      filled(row).some(([, text]) => text.trim() !== ''),
    );
    const { docs } = await importInChunks(csv, { separator: ',', headerLine: 1 }, size);
    expect(docs).toEqual(rows.map((row) => Object.fromEntries(filled(row))));
  });
  await fc.assert(property, runs(150));
});

const scalar = fc.oneof(
  fc.jsonValue({ maxDepth: 0, stringUnit: 'binary' }),
  fc.integer(),
  fc.constantFrom(
    '2025-03-04',
    '2025-03-04T09:15:02.120+01:00',
    '2025-03-04 09:15:02.000001',
    '14/Mar/2025:09:15:02 -0700',
    '3/25/2025 9:05 PM',
    '03/04/2025',
    '10.0.0.1',
    '::FFFF:1',
    'NA',
    '',
    '12',
    'true',
    '\ud83d',
  ),
);
const key = fc.constantFrom('a', 'b', 'a.b', '', 'é"\n', '__proto__', 'long_key');
const { object } = fc.letrec((tie) => ({
  object: fc.dictionary(key, tie('value'), { maxKeys: 4, noNullPrototype: true }),
  value: fc.oneof({ maxDepth: 3 }, scalar, scalar, tie('object'), fc.array(tie('value'), { maxLength: 3 })),
}));
const documents = fc.array(object, { minLength: 2, maxLength: 6 });

const JSON_FORMS = {
  lines: (docs) => docs.map((doc) => JSON.stringify(doc)).join('\n'),
  escaped: (docs) =>
    JSON_FORMS.lines(docs).replaceAll(
      /[^\n -~]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  array: (docs) => JSON.stringify(docs),
  indented: (docs) => JSON.stringify(docs, null, 2).replaceAll('\n', '\r\n'),
  wrapped: (docs) => JSON.stringify({ data: docs, more: [{ a: 1 }] }),
  hits: (docs) => JSON_FORMS.lines(docs.map((_source) => ({ _index: 'old', _source }))),
  bulk: (docs) => JSON_FORMS.lines(docs.flatMap((doc) => [{ index: {} }, doc])),
};

test('JSON comes back as JSON.parse reads it, in every form, wherever its chunks and windows end', async () => {
  const property = fc.asyncProperty(
    documents,
    fc.constantFrom(...Object.keys(JSON_FORMS)),
    sizes,
    async (docs, form, size) => {
      const imported = await importInChunks(JSON_FORMS[form](docs), {}, size);
      expect(plain(imported.docs)).toEqual(plain(docs));
      expect(imported.report.skipped).toBe(0);
    },
  );
  await fc.assert(property, runs(150));
});

test('a decimal of any length is the double that Number makes of it', async () => {
  const digits = (maxLength) =>
    fc.string({ unit: fc.constantFrom(...Array.from('0123456789')), minLength: 1, maxLength });
  const decimal = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value.toExponential()),
    fc.double({ min: 1e-3, max: 1e9, noNaN: true }).map((value) => value.toPrecision(17)),
    fc.tuple(fc.integer(), digits(22)).map((parts) => parts.join('.')),
    fc.bigInt(2n ** 52n, 2n ** 53n).map((whole) => `${whole}.5`),
  );
  const texts = await fc.sample(decimal, runs(20_000));
  const { docs } = await importInChunks(`x\n${texts.join('\n')}`);
  expect(docs.map(({ x }) => x + 0)).toEqual(texts.map((text) => Number(text) + 0));
});

const mutations = fc.array(
  fc.tuple(
    fc.nat(),
    fc.nat(2),
    fc.constantFrom('', '"', ',', '\n', '\r', '{', '}', '[', ']', '\\', ':', '1', 'e', ' '),
  ),
  { minLength: 1, maxLength: 4 },
);

function mutate(text, edits) {
  const characters = Array.from(text);
  for (const [at, removed, added] of edits) characters.splice(at % characters.length, removed, added);
  return characters.join('');
}

const outcomeOf = (...args) =>
  importInChunks(...args).catch((error) =>
    error instanceof EngineError && error.status === 400 ? error.message : Promise.reject(error),
  );

test('a damaged file gives the same documents and the same skipped lines in any chunks', async () => {
  const file = fc.oneof(
    table.map(writeCsv),
    fc.tuple(documents, fc.constantFrom(...Object.values(JSON_FORMS))).map(([docs, write]) => write(docs)),
  );
  const essence = (outcome) =>
    outcome.report
      ? [outcome.docs, outcome.types, outcome.report.skippedLines.map(({ line }) => line)]
      : outcome;
  const property = fc.asyncProperty(file, mutations, sizes, async (text, edits, size) => {
    const damaged = mutate(text, edits);
    expect(essence(await outcomeOf(damaged, {}, size))).toEqual(essence(await outcomeOf(damaged)));
  });
  await fc.assert(property, runs(150));
});

test('each line of damaged NDJSON is either the document that JSON.parse reads, or reported', async () => {
  const read = (line) => {
    try {
      return JSON.parse(line)?.constructor === Object ? parseJson(line) : undefined;
    } catch {
      return undefined;
    }
  };
  const property = fc.asyncProperty(documents, mutations, sizes, async (docs, edits, size) => {
    const lines = ['{"a":1}', '{"a":2}', ...mutate(JSON_FORMS.lines(docs), edits).split(/\r\n?|\n/)];
    // The importer also takes commas around a line's object, and several objects on one line.
    fc.pre(lines.every((line) => !/^\s*(,|$)|\}\s*(,\s*$|,?\s*\{)/.test(line) || read(line)));
    const imported = await importInChunks(lines.join('\n'), {}, size);
    expect(imported.report.skippedLines.map(({ line }) => line)).toEqual(
      lines.flatMap((line, at) => (read(line) ? [] : [at + 1])),
    );
    expect(plain(imported.docs)).toEqual(plain(lines.map(read).filter(Boolean)));
  });
  await fc.assert(property, runs(100));
});
