import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { parse as parseCookies } from 'hono/utils/cookie';
import { EngineError } from '../../protocol/errors.ts';

export const PAGE = '/_app/';

/** A page whose own name was made to resolve to loopback still sends that name. A tunnel may change the port. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export const newSecret = () => randomBytes(24).toString('hex');

/** Digests have one length, so comparing them tells nothing of a secret, not even its length. */
const digest = (secret: string) => hash('sha256', secret, 'buffer');

const refusal = (status: number, reason: string) => new EngineError(status, 'security_exception', reason);

/** Refuses whatever another web page has sent, even one on another port of this computer. */
export function checkOrigin({ headers, url = '' }: IncomingMessage): void {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = headers;
  if (!LOOPBACK_HOST.test(host) || !url.startsWith('/')) {
    throw refusal(403, `the host [${host}] is refused; use 127.0.0.1 or localhost`);
  }
  if (origin !== undefined && origin !== `http://${host}`) {
    throw refusal(403, `requests from the origin [${origin}] are refused`);
  }
  // An image or a script names no origin. A link to the window is harmless.
  const opensWindow = headers['sec-fetch-dest'] === 'document' && url.split('?', 1)[0] === PAGE;
  if (site !== 'none' && site !== 'same-origin' && !opensWindow) {
    throw refusal(403, 'requests from other web pages are refused');
  }
}

/** Lets in the holder of the token, and the browsers that have signed in with it. */
export class Access {
  readonly #token: Buffer;
  /** A cookie holds this in place of the token, so that it is worthless once the server stops. */
  readonly #session = newSecret();
  readonly #tickets = new Set<Buffer>();

  constructor(token: string) {
    this.#token = digest(token);
  }

  /** A key that signs one browser in, once. */
  newTicket(): string {
    const ticket = newSecret();
    this.#tickets.add(digest(ticket));
    return ticket;
  }

  /** The cookie that the token or a ticket earns. */
  signIn(request: IncomingMessage, key: string): string {
    const given = digest(key);
    const ticket = this.#tickets.values().find((each) => timingSafeEqual(each, given));
    if (ticket) this.#tickets.delete(ticket);
    else if (!timingSafeEqual(this.#token, given)) this.check(request);
    return `${cookieName(request)}=${this.#session}; Path=/; HttpOnly; SameSite=Strict`;
  }

  check(request: IncomingMessage): void {
    const { authorization = '', cookie } = request.headers;
    if (secretsIn(authorization).some((secret) => timingSafeEqual(digest(secret), this.#token))) return;
    const session = cookie && parseCookies(cookie)[cookieName(request)];
    if (session && timingSafeEqual(digest(session), digest(this.#session))) return;
    const advice =
      'send it as a bearer token, an API key or a password, or open the address that was printed';
    throw refusal(401, `the token is ${authorization ? 'wrong' : 'missing'}; ${advice}`);
  }
}

/** Browsers keep cookies by host alone, so two servers need two names. */
const cookieName = ({ socket }: IncomingMessage) => `aggscope-${socket.localPort}`;

/** What an Authorization header may mean. Clients send an API key as it is, or as `id:key` in base64. */
function secretsIn(authorization: string): string[] {
  const [, scheme = '', value = ''] = /^(\w+) +(.+)$/.exec(authorization) ?? [];
  const password = () =>
    Buffer.from(value, 'base64')
      .toString()
      .replace(/^[^:]*:/, '');
  switch (scheme.toLowerCase()) {
    case 'bearer':
      return [value];
    case 'apikey':
      return [value, password()];
    case 'basic':
      return [password()];
    default:
      return [];
  }
}
