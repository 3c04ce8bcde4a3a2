import { expect, test } from 'vitest';
import { parseSettings } from '../../../engine/cluster/connection/settings.ts';

test('a user and password move out of the address', () => {
  expect(parseSettings({ url: ' https://ops:a+b%40c&100%@search.example:9200/es/ ' })).toMatchObject({
    url: 'https://search.example:9200/es',
    username: 'ops',
    password: 'a+b@c&100%',
  });
});

test('a password crosses the network unencrypted only when that is allowed', () => {
  const settings = { url: 'http://search.example', username: 'ops', password: 'secret' };
  expect(() => parseSettings(settings)).toThrow(/unencrypted/);
  expect(parseSettings({ ...settings, allowHttp: true }).url).toBe('http://search.example');
  expect(parseSettings({ ...settings, url: 'http://[::1]:9200' }).url).toBe('http://[::1]:9200');
});

test.each([
  [{ url: 'ftp://ops:secret@search.example' }, 'url'],
  [{ url: 'https://search.example', password: ['secret'] }, 'password'],
  [{ url: 'https://search.example', apiKey: 'secret\nx: y' }, 'apiKey'],
  [{ url: 'https://search.example', certificate: 'secret', key: 'secret' }, 'certificate'],
])('%j is refused without repeating the secret', (settings, option) => {
  expect(() => parseSettings(settings)).toThrow(new RegExp(`^\\[${option}\\](?!.*secret)`));
});
