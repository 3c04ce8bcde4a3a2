import { EngineError } from '../../protocol/errors.ts';

const UNREACHABLE: Partial<Record<string, string>> = {
  ECONNREFUSED: 'nothing is listening there',
  ENOTFOUND: 'no host has that name',
  EAI_AGAIN: 'its name could not be looked up',
  EHOSTUNREACH: 'there is no route to it',
  ENETUNREACH: 'there is no route to it',
  ETIMEDOUT: 'it does not respond',
};

/** Failures that may pass, so that a call is worth repeating. */
export const PASSING_FAILURES = new Set([
  'connect_exception',
  'connection_closed_exception',
  'timeout_exception',
]);

export function silence(name: string, seconds: number, connecting: boolean): EngineError {
  if (connecting)
    return new EngineError(502, 'connect_exception', `cannot reach ${name}: it does not respond`);
  const reason = `${name} gave no answer for ${seconds} s; narrow the request, or raise the connection's timeout`;
  return new EngineError(504, 'timeout_exception', reason);
}

function describeTls(code: string, message: string): string | undefined {
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') return 'its certificate was issued for another host name';
  if (code === 'CERT_HAS_EXPIRED') return 'its certificate has expired';
  if (/CERTIFICATE_REQUIRED|BAD_CERTIFICATE|UNKNOWN_CA|CERTIFICATE_UNKNOWN/.test(code)) {
    return 'it needs a client certificate that it trusts';
  }
  if (/SELF_SIGNED|UNABLE_TO_(?:VERIFY|GET)/.test(code)) {
    return 'its certificate comes from an unknown authority; add that CA certificate to the connection';
  }
  if (code === 'EPROTO' || code.includes('WRONG_VERSION')) return 'it does not speak TLS; try http://';
  return /CERT|SSL|TLS/.test(code) ? message : undefined;
}

/** Says why a call got no answer, in the user's words. */
export function networkFailure(name: string, url: string, cause: unknown): EngineError {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  const fail = (type: string, reason: string) => new EngineError(502, type, reason, { cause });
  const place = name === url ? url : `${name} at ${url}`;
  const tls = describeTls(code, message);
  if (tls) return fail('ssl_exception', `cannot connect securely to ${place}: ${tls}`);
  if (code === 'ECONNRESET' || code === 'EPIPE') {
    const hint = url.startsWith('http:') ? '; if it always does, try https://' : '';
    return fail('connection_closed_exception', `${place} closed the connection before it answered${hint}`);
  }
  return fail('connect_exception', `cannot reach ${place}: ${UNREACHABLE[code] ?? message}`);
}
