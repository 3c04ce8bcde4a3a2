import { Command, Option } from 'commander';
import { readJson, readText } from '../input.ts';
import { withSession, type SessionOptions } from '../session.ts';

interface Flags extends SessionOptions {
  readonly format: 'json' | 'table' | 'csv' | 'ndjson';
  readonly pivot?: boolean;
  readonly all?: boolean;
}

export const searchCommand = new Command('search')
  .summary('answer a search request')
  .description("Answer a search request, in Elasticsearch's format.")
  .argument('<index>', 'the index to search')
  .argument('[request]', 'a file that holds the request, or - for standard input (default: the first hits)')
  .addOption(
    new Option('--format <format>', 'the response, its tables, or with --all the documents')
      .choices(['json', 'table', 'csv', 'ndjson'])
      .default('json'),
  )
  .addOption(new Option('--pivot', 'give each innermost bucket of a table a column').conflicts('all'))
  .option('--all', 'print every matching document, as csv or ndjson')
  .addHelpText(
    'after',
    `\nExample:\n  echo '{"size": 0, "aggs": {"makes": {"terms": {"field": "make"}}}}' | aggscope search sales -`,
  )
  .action(search);

async function search(index: string, path: string | undefined, flags: Flags): Promise<void> {
  const { format, all = false, pivot = false } = flags;
  if (all && format !== 'csv' && format !== 'ndjson')
    throw new Error('--all needs --format csv or --format ndjson');
  if (!all && format === 'ndjson') throw new Error('--format ndjson needs --all');
  if (pivot && format === 'json') throw new Error('--pivot needs --format table or --format csv');
  if (format === 'json') return printResponse(index, path, flags);
  const { answerOf, requestIn } = await import('../answer.ts');
  const request = requestIn(path === undefined ? {} : await readJson(path));
  return withSession({ ...flags, first: 'search' }, async (session) => {
    if (format === 'ndjson' || (all && format === 'csv')) {
      await (await import('../documents.ts')).printDocuments(session, index, request, format);
    } else {
      const { tablesOf } = await import('../tables.ts');
      process.stdout.write(tablesOf(await answerOf(session, index, request), format, pivot));
    }
  });
}

async function printResponse(index: string, path: string | undefined, flags: SessionOptions): Promise<void> {
  const request = path === undefined ? '{}' : await readText(path);
  await withSession({ ...flags, first: 'search' }, async ({ send }) => {
    const query = `?allow_partial_search_results=false${process.stdout.isTTY ? '&pretty' : ''}`;
    const response = await send('POST', `/${encodeURIComponent(index)}/_search${query}`, request);
    process.stdout.write(`${(await response.text()).trimEnd()}\n`);
  });
}
