/** Addresses are 16 bytes, with IPv4 mapped to `::ffff:a.b.c.d`, so that they sort bytewise. */

const DOT = 46;
const ZERO = 48;

/** Writes `a.b.c.d` to the last four bytes. A leading zero is refused, since some tools read it as octal. */
function readDottedQuad(text: string, bytes: Uint8Array): boolean {
  let octet = 12;
  let value = -1;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === DOT) {
      if (value < 0 || octet === 15) return false;
      bytes[octet++] = value;
      value = -1;
    } else {
      if (code < ZERO || code > ZERO + 9 || value === 0) return false;
      value = Math.max(value, 0) * 10 + code - ZERO;
      if (value > 255) return false;
    }
  }
  bytes[15] = value;
  return value >= 0 && octet === 15;
}

const GROUP = /^[\da-f]{1,4}$/i;

/** Stricter than ipaddr.js, which also takes octal and hexadecimal quads and reads `::1.2.3.4` as mapped. */
function readGroups(address: string, bytes: Uint8Array): boolean {
  const afterColon = address.lastIndexOf(':') + 1;
  const hasQuad = address.includes('.');
  if (hasQuad && !readDottedQuad(address.slice(afterColon), bytes)) return false;
  const halves = (hasQuad ? `${address.slice(0, afterColon)}0:0` : address).split('::');
  const [head, tail = []] = halves.map((half) => (half === '' ? [] : half.split(':')));
  const skipped = 8 - head.length - tail.length;
  if (halves.length > 2 || (halves.length === 2 ? skipped < 1 : skipped !== 0)) return false;
  const groups = [...head, ...Array<string>(skipped).fill('0'), ...tail];
  for (const [index, group] of groups.slice(0, hasQuad ? 6 : 8).entries()) {
    if (!GROUP.test(group)) return false;
    const value = Number.parseInt(group, 16);
    bytes[2 * index] = value >> 8;
    bytes[2 * index + 1] = value;
  }
  return true;
}

/** Undefined for text that is not an address. An IPv6 scope, as in `fe80::1%eth0`, is dropped. */
export function parseIp(text: string): Uint8Array | undefined {
  const bytes = new Uint8Array(16);
  if (text.includes(':')) return readGroups(text.replace(/%.+/s, ''), bytes) ? bytes : undefined;
  bytes[10] = bytes[11] = 0xff;
  return readDottedQuad(text, bytes) ? bytes : undefined;
}

function isIpv4(bytes: Uint8Array): boolean {
  for (let index = 0; index < 10; index++) if (bytes[index] !== 0) return false;
  return bytes[10] === 0xff && bytes[11] === 0xff;
}

/** A dotted quad, or the short form of RFC 5952. */
export function formatIp(bytes: Uint8Array): string {
  if (isIpv4(bytes)) return `${bytes[12]}.${bytes[13]}.${bytes[14]}.${bytes[15]}`;
  const groups = Array.from({ length: 8 }, (_, at) =>
    ((bytes[2 * at] << 8) | bytes[2 * at + 1]).toString(16),
  );
  let longest = 0;
  let end = 0;
  for (let index = 0, run = 0; index < 8; index++) {
    run = groups[index] === '0' ? run + 1 : 0;
    if (run > longest) [longest, end] = [run, index + 1];
  }
  if (longest < 2) return groups.join(':');
  return `${groups.slice(0, end - longest).join(':')}::${groups.slice(end).join(':')}`;
}

/** The first and last address of a block such as `10.0.0.0/8`. */
export function parseCidr(text: string): { first: Uint8Array; last: Uint8Array } | undefined {
  const match = /^([^/]+)\/(\d{1,3})$/.exec(text);
  const address = match && parseIp(match[1]);
  if (!address) return undefined;
  const prefix = Number(match[2]) + (match[1].includes(':') ? 0 : 96);
  if (prefix > 128) return undefined;
  const hostBits = (index: number) => 0xff >> Math.max(0, Math.min(8, prefix - 8 * index));
  return {
    first: address.map((byte, index) => byte & ~hostBits(index)),
    last: address.map((byte, index) => byte | hostBits(index)),
  };
}
