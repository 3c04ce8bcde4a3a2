import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Engine } from '../../api/engine.ts';
import { EngineError } from '../../protocol/errors.ts';
import { Access, checkOrigin, PAGE } from './access.ts';
import { carryBodyOfGet } from './get-with-body.ts';

export interface ListenOptions {
  /** Tried in order; 0 is any free port. */
  readonly ports: readonly number[];
  /** Without one, every program on this computer is let in. */
  readonly token?: string;
}

export interface Listening extends AsyncDisposable {
  readonly origin: string;
  /** A key that signs one browser in, once. */
  newTicket(): string | undefined;
  /** The window's address, which signs a browser in with the token or a ticket. */
  pageAddress(key?: string): string;
}

const SIGN_IN = `${PAGE}?token=`;

/** Serves the engine's handler on loopback. */
export async function listen(
  engine: Pick<Engine, 'fetch'>,
  { ports, token }: ListenOptions,
): Promise<Listening> {
  const access = token === undefined ? undefined : new Access(token);
  const answer = getRequestListener((request) => engine.fetch(request));
  // An upload may take any time, and clients keep idle connections for about a minute.
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 75_000 }, (request, response) => {
    try {
      checkOrigin(request);
      if (request.url?.startsWith(SIGN_IN)) return signIn(request, response, access);
      access?.check(request);
      carryBodyOfGet(request);
      void answer(request, response);
    } catch (error) {
      refuse(request, response, EngineError.from(error));
    }
  });
  const origin = `http://127.0.0.1:${await bind(server, ports)}`;
  return {
    origin,
    newTicket: () => access?.newTicket(),
    pageAddress: (key) => origin + (key ? SIGN_IN + encodeURIComponent(key) : PAGE),
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function bind(server: Server, [port, ...others]: readonly number[]): Promise<number> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (cause) {
    if (others.length > 0) return bind(server, others);
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'it is in use' : message;
    throw new Error(`cannot listen on port ${port}: ${reason}; choose another with --port`, { cause });
  }
}

/** Trades the key in the address for a cookie, and takes it out of the address bar. */
function signIn(request: IncomingMessage, response: ServerResponse, access?: Access): void {
  const key = new URLSearchParams(request.url?.slice(PAGE.length)).get('token') ?? '';
  if (access) response.setHeader('set-cookie', access.signIn(request, key));
  response.writeHead(303, { location: PAGE, 'cache-control': 'no-store' }).end();
}

function refuse(request: IncomingMessage, response: ServerResponse, error: EngineError): void {
  // Some clients send a password only when they are asked. A browser would show a dialog and remember it.
  if (error.status === 401) {
    const fromBrowser = 'sec-fetch-site' in request.headers;
    response.setHeader('www-authenticate', `${fromBrowser ? 'Bearer' : 'Basic'} realm="aggscope"`);
  }
  response.writeHead(error.status, {
    'content-type': 'application/json',
    'x-content-type-options': 'nosniff',
  });
  response.end(JSON.stringify(error.toBody()));
}
