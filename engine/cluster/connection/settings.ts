import { BlockList, isIP } from 'node:net';
import { createSecureContext } from 'node:tls';
import { z } from 'zod';
import type { ConnectionSettings } from '../../protocol/clusters.ts';
import { badRequest } from '../../protocol/errors.ts';
import { flag, number, parseOptions } from '../../protocol/options.ts';

/** With a message of its own, because the usual one would repeat the value. */
const text = z.string('expected a string').optional();

const SETTINGS = z.strictObject({
  url: z.string('expected an address'),
  username: text,
  password: text,
  apiKey: text,
  ca: text,
  certificate: text,
  key: text,
  timeoutSeconds: number(z.number().positive().max(3600)).optional(),
  allowHttp: flag().optional(),
});

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

function isLoopback({ hostname }: URL): boolean {
  const host = hostname.replaceAll(/[[\]]/g, '');
  return host === 'localhost' || (isIP(host) > 0 && LOOPBACK.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4'));
}

function parseAddress(address: string): URL {
  const url = URL.parse(address.trim());
  if (url && /^https?:$/.test(url.protocol) && !url.search && !url.hash) return url;
  // The address is not repeated, as it may hold a password.
  throw badRequest('expected an address such as https://search.example.com:9200', ['url']);
}

function checkCertificates({ ca, certificate, key }: ConnectionSettings): void {
  if (ca && !ca.includes('-----BEGIN CERTIFICATE-----'))
    throw badRequest('expected a PEM certificate', ['ca']);
  if (!certificate !== !key)
    throw badRequest('a client certificate and its key go together', ['certificate']);
  try {
    if (certificate) createSecureContext({ cert: certificate, key });
  } catch {
    throw badRequest('expected a PEM certificate and its own key, with no passphrase', ['certificate']);
  }
}

const unescape = (part: string) =>
  new URLSearchParams(`part=${part.replaceAll(/[+&]/g, encodeURIComponent)}`).get('part');

/** Checks settings, and moves a user and password out of the address, which messages show. */
export function parseSettings(input: unknown): ConnectionSettings {
  const given = parseOptions(SETTINGS, input);
  const url = parseAddress(given.url);
  const settings = {
    ...given,
    url: url.origin + url.pathname.replace(/\/+$/, ''),
    username: given.username || unescape(url.username) || undefined,
    password: given.password || unescape(url.password) || undefined,
    apiKey: given.apiKey?.trim() || undefined,
  };
  const { username, password, apiKey, allowHttp } = settings;
  if (apiKey && password) throw badRequest('give a password or an API key, not both', ['apiKey']);
  if (apiKey && /[^!-~]/.test(apiKey)) throw badRequest('this is not an API key', ['apiKey']);
  if (password && !username) throw badRequest('a password needs a user name', ['username']);
  if ((password ?? apiKey) && url.protocol === 'http:' && !isLoopback(url) && !allowHttp) {
    const reason =
      'over http, the password or API key would cross the network unencrypted; use https, or allow http';
    throw badRequest(reason, ['url']);
  }
  checkCertificates(settings);
  return settings;
}
