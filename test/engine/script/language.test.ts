import { expect, test } from 'vitest';
import { compileScript, doubleArray, mapFromJson, toJson, toNumber } from '../../../engine/script/compile.ts';
import { Emitter } from '../../../engine/script/library/documents.ts';
import { documentsOf, execute, RECORDED } from './scripts.ts';

test.each(RECORDED.filter((each) => 'gives' in each))(
  '$source gives what a server gives',
  ({ source, gives }) => {
    expect(execute(source)).toBe(gives);
  },
);

test.each(RECORDED.filter((each) => 'fails' in each))('$source fails as on a server', ({ source, fails }) => {
  expect(() => execute(source)).toThrow(`${fails} error in the script at line 1`);
});

test('an error points at its line and column', () => {
  expect(() => execute('def a = [1];\n  a.size().lenght()')).toThrow('line 2, column 12, at [lenght()]');
  expect(() => execute("'a'.lenght()")).toThrow('[String] has no method [lenght]; did you mean [length]?');
  expect(() => execute('(1 + 2')).toThrow('column 7, after [(1 + 2]: unexpected end of script; expected [)]');
});

const documents = documentsOf(
  {
    qty: ['long', [7], [2n ** 60n]],
    price: ['double', [2.5], []],
    tags: ['string', ['a', 'b'], []],
    at: ['date', [86_400_000], []],
    place: ['geo', [{ lat: 0, lon: 1 }], []],
  },
  [{ lines: [{ units: 2 }] }],
);
const read = (script, row = 0) => toJson(compileScript(script, 'field').bind(documents)(row, 0));

test.each([
  ["doc['qty'].value / 2", 3],
  ['doc.qty.value * doc.price[0]', 17.5],
  ['doc[params.name].value / params.two', 3],
  ["def name = 'pri'; name += 'ce'; doc[name].value", 2.5],
  ["def tags = doc['tags']; [tags.size(), tags[1], tags.contains('a'), tags.empty]", [2, 'b', true, false]],
  ["doc['at'].value.plusHours(1)", '1970-01-02T01:00:00.000Z'],
  ["Math.round(doc['place'].arcDistance(0, 0)) + doc['place'].lon", 111_196],
  [
    "[doc.containsKey('qty'), doc.containsKey('nope'), $('nope', 1), field('qty').get(0)]",
    [true, false, 1, 7],
  ],
  ['params._source.lines[0].units', 2],
])('%s reads the document', (source, expected) => {
  expect(read({ source, params: { name: 'qty', two: 2 } })).toEqual(expected);
});

test('a long field keeps every digit, and a missing value says what to do', () => {
  expect(read({ source: "doc['qty'].value + 1" }, 1)).toBe(2n ** 60n + 1n);
  expect(() => read({ source: "doc['price'].value" }, 1)).toThrow("test doc['price'].size() == 0 first");
});

test('one text serves parameters of different types', () => {
  const halve = (n) => execute('params.n / 2', { n });
  expect([halve(7), halve(7.5), halve(2n ** 62n), halve(9)]).toEqual(['3', '3.75', String(2n ** 61n), '4']);
  expect(() => halve('seven')).toThrow('cannot apply [/] to [String] and [int]');
});

test('the expression language works in doubles, with 0 for a missing value', () => {
  const script = {
    lang: 'expression',
    source: "doc['qty'].value / two + (doc['price'] > 0)",
    params: { two: 2 },
  };
  expect([read(script), read(script, 1)]).toEqual([4.5, 2 ** 59]);
});

test('pipelines and updates pass their variables', () => {
  const ratio = compileScript(
    { source: 'params.a / params.b * params.k', params: { k: 2 } },
    'bucket_script',
  );
  expect(toNumber(ratio.bind()(ratio.paramsWith({ a: 1, b: 4 })))).toBe(0.5);
  const average = compileScript({ source: 'MovingFunctions.unweightedAvg(values)' }, 'moving_fn');
  expect(average.bind()(doubleArray([1, Number.NaN, 4]))).toBe(2.5);
  const ctx = mapFromJson({ _source: { n: 1, tags: [] } });
  compileScript({ source: "ctx._source.n++; ctx._source.tags.add('x')" }, 'update').bind()(ctx);
  expect(toJson(ctx)).toEqual({ _source: { n: 2, tags: ['x'] } });
});

const LINE = '10.1.2.3 - ann [05/Jan/2024:10:00:00 +0100] "GET /a?b=1 HTTP/1.1" 404 12';

test.each([
  [`emit(grok('%{COMMONAPACHELOG}').extract(params.line).request)`, ['/a?b=1']],
  [
    `def m = grok('%{IP:ip} .*" %{INT:status:int}').extract(params.line); emit(m.ip); emit(m.status / 100)`,
    ['10.1.2.3', 4],
  ],
  [
    `emit(dissect('%{} %{?ident} %{user} [%{at}] %{rest}').extract(params.line).at)`,
    ['05/Jan/2024:10:00:00 +0100'],
  ],
  [`emit(dissect('%{a}|%{b}').extract(params.line)?.a ?: 'no match')`, ['no match']],
  [`for (ip in ['10.255.0.1', '11.0.0.0']) emit(new CIDR('10.0.0.0/8').contains(ip))`, [true, false]],
])('the runtime field %s emits its values', (source, expected) => {
  const emitter = new Emitter();
  compileScript({ source, params: { line: LINE } }, 'runtime_field').bind(documents)(0, emitter);
  expect(emitter.values).toEqual(expected);
});
