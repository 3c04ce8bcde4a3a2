/** A request as code for a cluster. Its address and its key are read from the environment, never written. */
import { quote } from 'shlex';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { parseRequest, requestOf } from '../request/parse.ts';
import { indented, printJson, type Literal } from '../request/print.ts';

type Writer = (index: string, text: string) => string;

const searchPath = (index: string) => `/${encodeURIComponent(index)}/_search`;

const curl: Writer = (index, text) => {
  const { body, error } = parseRequest(text);
  if (error) throw error;
  return [
    `curl -X POST "$ELASTICSEARCH_URL${searchPath(index)}"`,
    '-H "Authorization: ApiKey $ELASTIC_API_KEY"',
    '-H "Content-Type: application/json"',
    `-d ${quote(body.replaceAll(/\s+$/gm, ''))}`,
  ].join(' \\\n  ');
};

/** JavaScript would round a 64-bit literal. The server reads the same digits from a string. */
const inJavaScript = (value: Literal) => stringifyJson(typeof value === 'bigint' ? String(value) : value);

const javaScript: Writer = (index, text) => `import { Client } from "@elastic/elasticsearch";

const client = new Client({
  node: process.env.ELASTICSEARCH_URL,
  auth: { apiKey: process.env.ELASTIC_API_KEY },
});

const response = await client.search(${printJson({ index, ...requestOf(text) }, inJavaScript)});
`;

const PYTHON_WORDS = new Map<Literal, string>([
  [true, 'True'],
  [false, 'False'],
  [null, 'None'],
]);
const inPython = (value: Literal) => PYTHON_WORDS.get(value) ?? stringifyJson(value);

const python: Writer = (index, text) => `import os

from elasticsearch import Elasticsearch

client = Elasticsearch(os.environ["ELASTICSEARCH_URL"], api_key=os.environ["ELASTIC_API_KEY"])

response = client.search(
    index=${inPython(index)},
    body=${indented(printJson(requestOf(text), inPython), '    ')},
)
`;

export const SNIPPETS: Record<string, Writer> = {
  curl,
  Console: (index, text) => `GET ${searchPath(index)}\n${text}`,
  JavaScript: javaScript,
  Python: python,
};
