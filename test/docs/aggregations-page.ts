import type { Json, JsonObject } from '../../engine/protocol/json.ts';
import type { Kinds } from '../../engine/protocol/kinds.ts';
import { exampleOf, FORUM } from './aggregation-examples.ts';

type Kind = Kinds['aggregations'][string];

interface Option {
  readonly name: string;
  readonly meaning: string;
}

/** An option that this many kinds describe alike is described once. */
const SHARED_BY = 4;

const SECTIONS = {
  bucket: ['Buckets', 'Each sorts documents into buckets, and runs its `aggs` in every bucket.'],
  metric: ['Metrics', 'Each summarises the documents of the bucket that holds it.'],
  'parent-pipeline': [
    'Pipelines inside buckets',
    'Each works on the buckets of the aggregation that holds it.',
  ],
  'sibling-pipeline': [
    'Pipelines beside buckets',
    'Each summarises the buckets of an aggregation beside it.',
  ],
};

const code = (text: string) => `\`${text}\``;
const either = (names: readonly string[]) =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names.map(code));
const oneLine = (json: Json) => JSON.stringify(json, undefined, 1).replaceAll(/\n */g, ' ');
const lines = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join('\n\n');

function optionsOf({ options }: Kind): Option[] {
  const required = (options.required ?? []) as string[];
  return Object.entries((options.properties ?? {}) as Record<string, JsonObject>).map(([name, schema]) => {
    const parts = [
      schema.description as string,
      schema.enum && `One of ${either(schema.enum as string[])}.`,
      schema.default !== undefined && `Default: ${code(oneLine(schema.default))}.`,
      required.includes(name) && 'Required.',
    ] as (string | false | undefined)[];
    return { name, meaning: parts.filter(Boolean).join(' ') };
  });
}

const bullet = ({ name, meaning }: Option) => `- ${code(name)}: ${meaning}`;

function sharedOptions(kinds: readonly Kind[]): Map<string, Option> {
  const alike = Map.groupBy(kinds.flatMap(optionsOf), bullet).values().toArray();
  // Of two meanings of one name, the commoner comes last, and stays.
  const common = alike.filter(({ length }) => length >= SHARED_BY).sort((a, b) => a.length - b.length);
  return new Map(common.map(([option]) => [option.name, option]));
}

function entry(name: string, kind: Kind, shared: ReadonlyMap<string, Option>): string {
  const { own = [], common = [] } = Object.groupBy(optionsOf(kind), (option) =>
    shared.get(option.name)?.meaning === option.meaning ? 'common' : 'own',
  );
  const about = [
    kind.summary,
    kind.fields && `Reads ${either(kind.fields)} fields.`,
    kind.parents &&
      `Stands ${kind.role === 'metric' ? 'anywhere' : 'directly'} under ${either(kind.parents)}.`,
    kind.values && `A path can name its ${either(kind.values)}.`,
    common.length > 0 &&
      `Takes ${common.map((option) => code(option.name)).join(', ')}${own.length > 0 ? ', and:' : '.'}`,
  ];
  const { index, request } = exampleOf(name, kind);
  return lines(
    `### ${name}`,
    about.filter(Boolean).join(' '),
    own.map(bullet).join('\n'),
    `On ${index}: ${code(oneLine(request))}`,
  );
}

const forumRequests = () => [
  `PUT /forum\n${oneLine({ mappings: FORUM.mappings })}`,
  ...FORUM.docs.map(({ _id, ...source }) => `PUT /forum/_doc/${_id}?routing=q&refresh\n${oneLine(source)}`),
];

/** The text of docs/aggregations.md. */
export function aggregationsPage(kinds: Kinds['aggregations']): string {
  const shared = sharedOptions(Object.values(kinds));
  const sections = Object.entries(SECTIONS).map(([role, [title, lead]]) => {
    const members = Object.entries(kinds).filter(([, kind]) => kind.role === role);
    const contents = `- **${title}:** ${members.map(([name]) => `[${name}](#${name})`).join(', ')}`;
    return {
      contents,
      text: lines(`## ${title}`, lead, ...members.map((member) => entry(...member, shared))),
    };
  });
  return `${lines(
    '<!-- Generated from the schemas: npx vitest run test/docs --update -->',
    '# Aggregations',
    `The ${Object.keys(kinds).length} kinds take Elasticsearch 9's requests and give its responses, exact unless a request asks for an estimate. [Compatibility](compatibility.md) lists the differences, and \`GET /_app/schema\` gives every option as JSON Schema.`,
    sections.map(({ contents }) => contents).join('\n'),
    'Each example is a whole request for one of the samples that the window offers. Paste it into the editor, or pipe it to `aggscope search INDEX -`. Those of `children` and `parent` need this index:',
    `\`\`\`text\n${forumRequests().join('\n')}\n\`\`\``,
    '## Shared options',
    'Beside its kind, any aggregation may have a `meta` object, which its answer repeats.',
    [...shared.values()].map(bullet).sort().join('\n'),
    ...sections.map(({ text }) => text),
  )}\n`;
}
