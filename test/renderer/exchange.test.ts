import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { readPasted } from '../../renderer/features/exchange/paste.ts';
import { readRequestFile, writeRequestFile } from '../../renderer/features/exchange/requestFile.ts';
import { SNIPPETS } from '../../renderer/features/exchange/snippets.ts';
import { requestOf } from '../../renderer/features/request/parse.ts';

const BODY = '{"query":{"term":{"a":"b c"}}}';

test.for([
  ['on one line', `curl -XPOST -u me:secret 'localhost:9200/logs/_search?pretty' -d '${BODY}'`],
  [
    'as the manual writes it',
    `curl -X GET "localhost:9200/logs/_search" -H 'Content-Type: application/json' -d'\n${BODY}\n'\n`,
  ],
  [
    'from a browser',
    `curl 'https://me:secret@host/logs/_search' \\\r\n  -H 'x: y' \\\r\n  --data-raw $'${BODY}'`,
  ],
  ['from cmd', `curl.exe "http://host/logs/_search" ^\n  -d "${BODY.replaceAll('"', '\\"')}"`],
  ['with a here-document', `$ curl "\${URL}/logs/_search" --json @- <<'EOF'\n${BODY}\nEOF\n`],
  ['from a blog', `curl host/logs/_search --data=‘{“query”:{“term”:{“a”:“b c”}}}’`],
  ['from Console', `GET /logs/_search\n${BODY}`],
])('a command %s gives its index and its body, and no secret', ([, command]) => {
  const { index, text, notes } = readPasted(command);
  expect([index, requestOf(text), notes]).toEqual(['logs', JSON.parse(BODY), []]);
});

test('a Console request keeps its comments, and its triple-quoted script becomes a string', () => {
  const { text, notes } = readPasted(
    '# why\nPOST logs/_search?size=0&routing=a\n{\n  "s": """\n a("b") // c\n"""\n}\nGET _cat/indices',
  );
  expect(text).toBe('// why\n{\n  "s": "\\n a(\\"b\\") // c\\n",\n  "size": 0\n}');
  expect(notes).toEqual([
    'Only the first request was taken.',
    'The address’s parameter “routing” was left out.',
  ]);
});

test('other text is left to the editor, and a command with no request in it says so', () => {
  expect(readPasted('{ "note": "\nGET /a/_search" }')).toBeUndefined();
  expect(() => readPasted('curl host/a/_search -d @query.json')).toThrow('query.json');
  expect(() => readPasted('curl -XDELETE host/a')).toThrow('not a search');
});

const TRICKY = `{\n  // note\n  "a": ["it's $(true) \`x\` \\\\", 9007199254740993, true, null]\n}`;

test.skipIf(process.platform === 'win32')('a shell hands curl the request as it was written', () => {
  const script = `curl() { printf %s "$9"; }\n${SNIPPETS.curl('logs', TRICKY)}`;
  expect(requestOf(execFileSync('sh', ['-c', script], { encoding: 'utf8' }))).toEqual(requestOf(TRICKY));
});

test('what is copied as curl or Console pastes back', () => {
  for (const write of [SNIPPETS.curl, SNIPPETS.Console]) {
    expect(requestOf(readPasted(write('logs', TRICKY)).text)).toEqual(requestOf(TRICKY));
  }
});

test('JavaScript and Python keep every digit, each in its own literals', () => {
  expect(SNIPPETS.JavaScript('logs', TRICKY)).toMatch(/"9007199254740993",\s+true,\s+null/);
  expect(SNIPPETS.Python('logs', TRICKY)).toMatch(/ 9007199254740993,\s+True,\s+None/);
});

test('a request file is plain JSON, and gives back the comments and the chart settings', () => {
  const work = { name: 'Errors', dataset: 'logs', text: TRICKY, settings: { view: 'table' } };
  const file = writeRequestFile(work);
  expect(JSON.parse(file)).toMatchObject({
    aggscope: 1,
    request: { a: expect.any(Array) },
    chart: { view: 'table' },
  });
  expect(readRequestFile(file, {})).toEqual(work);
  expect(requestOf(readRequestFile(file.replace('null', '7'), {}).text).a[3]).toBe(7);
});

test('a file that holds a bare request opens as it is', () => {
  expect(readRequestFile(BODY, { name: 'q', dataset: 'logs' })).toEqual({
    name: 'q',
    dataset: 'logs',
    text: BODY,
    settings: {},
  });
});
