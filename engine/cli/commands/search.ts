import { Command } from 'commander';
import { readText } from '../input.ts';
import { withSession, type SessionOptions } from '../session.ts';

export const searchCommand = new Command('search')
  .summary('answer a search request')
  .description("Answer a search request, in Elasticsearch's format.")
  .argument('<index>', 'the index to search')
  .argument('[request]', 'a file that holds the request, or - for standard input (default: the first hits)')
  .addHelpText(
    'after',
    `\nExample:\n  echo '{"size": 0, "aggs": {"makes": {"terms": {"field": "make"}}}}' | aggscope search sales -`,
  )
  .action(search);

async function search(index: string, path: string | undefined, flags: SessionOptions): Promise<void> {
  const request = path === undefined ? '{}' : await readText(path);
  await withSession(flags, async ({ send }) => {
    const query = process.stdout.isTTY ? '?pretty' : '';
    const response = await send('POST', `/${encodeURIComponent(index)}/_search${query}`, request);
    process.stdout.write(`${(await response.text()).trimEnd()}\n`);
  });
}
