import { once } from 'node:events';
import { Command } from 'commander';
import { withSession, type SessionOptions } from '../session.ts';

/** A browser keeps the page's preferences by port, so the same one is tried first. */
const USUAL_PORT = 5610;

export const openCommand = new Command('open')
  .summary('open the window (the default command)')
  .description('Open the window, and offer to import the files.')
  .argument('[file...]', 'CSV, JSON or Parquet files')
  .action(openInBrowser);

async function openInBrowser(paths: string[], flags: SessionOptions): Promise<void> {
  const { newSecret } = await import('../server/access.ts');
  const { listen } = await import('../server/listen.ts');
  const { default: open } = await import('open');
  await withSession(flags, async ({ engine, interrupted }) => {
    const files = await Promise.all(paths.map((path) => engine.registerFile(path)));
    const token = newSecret();
    await using server = await listen(engine, { ports: [USUAL_PORT, 0], token });
    const fragment = files.length > 0 ? `#files=${encodeURIComponent(JSON.stringify(files))}` : '';
    console.log(`Aggscope is at ${server.pageAddress(token)}${fragment}\nPress Ctrl-C to stop it.`);
    // Other users can read a program's arguments, so the browser's hold a ticket and not the token.
    await open(server.pageAddress(server.newTicket()) + fragment).catch(() => {});
    if (!interrupted.aborted) await once(interrupted, 'abort');
  });
}
