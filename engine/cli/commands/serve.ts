import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { wholeNumber } from '../numbers.ts';
import { withSession, type SessionOptions } from '../session.ts';

interface Flags extends SessionOptions {
  readonly port?: number;
  readonly auth: boolean;
}

/** Where Elasticsearch's clients look first. */
const USUAL_PORT = 9200;

export const serveCommand = new Command('serve')
  .summary('serve the API and the window on loopback')
  .description("Serve Elasticsearch's REST API, and the window at /_app/, to this computer alone.")
  .option(
    '--port <number>',
    `0 for any free port (default: ${USUAL_PORT} if it is free)`,
    wholeNumber(0, 65_535),
  )
  .option('--no-auth', 'let in every program and user on this computer, without the token')
  .addHelpText(
    'after',
    '\nThe token is random, unless AGGSCOPE_TOKEN sets it. Send it as a bearer token, an API key or a password.',
  )
  .action(serve);

async function serve(flags: Flags): Promise<void> {
  // Each bulk request's buffers would otherwise call for a full collection on a worker's small heap, which took a
  // sixth of the time. A flag makes threads start a little later, so the commands that end soon do without.
  setFlagsFromString('--initial-old-space-size=128');
  const { newSecret } = await import('../server/access.ts');
  const { listen } = await import('../server/listen.ts');
  const chosen = process.env.AGGSCOPE_TOKEN;
  const token = flags.auth ? chosen || newSecret() : undefined;
  await withSession(flags, async ({ engine, interrupted }) => {
    const ports = flags.port === undefined ? [USUAL_PORT, 0] : [flags.port];
    await using server = await listen(engine, { ports, token });
    // A token that the user chose may be a lasting secret, and this output may be a log.
    const key = token && chosen ? server.newTicket() : token;
    console.log(`API:    ${server.origin}\nWindow: ${server.pageAddress(key)}`);
    if (token && !chosen) console.log(`Token:  ${token}`);
    if (!interrupted.aborted) await once(interrupted, 'abort');
  });
}
