import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { withSession, type SessionOptions } from '../session.ts';

interface Flags extends SessionOptions {
  readonly browser?: boolean;
}

/** A browser keeps the page's preferences by port, so the same one is tried first. */
const USUAL_PORT = 5610;

export const openCommand = new Command('open')
  .summary('open the window (the default command)')
  .description('Open the window, and offer to import the files.')
  .argument('[file...]', 'CSV, JSON or Parquet files')
  .option('--browser', 'open the window in the browser, not in Electron')
  .action(openWindow);

async function openWindow(paths: string[], flags: Flags): Promise<void> {
  // A mistyped command arrives here too, as the name of a file.
  const missing = paths.find((path) => !existsSync(path));
  if (missing) throw new Error(`there is no file or command [${missing}]; see aggscope --help`);
  if (!flags.browser) {
    const { openInElectron } = await import('../desktop.ts');
    const obstacle = await openInElectron(paths, flags.dataDir);
    if (obstacle === undefined) return;
    console.error(`${obstacle}, so the window opens in your browser.`);
  }
  await openInBrowser(paths, flags);
}

async function openInBrowser(paths: string[], flags: Flags): Promise<void> {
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
