const BACKSLASH = 92;
const LETTER_U = 117;

/** What each letter after a backslash stands for. */
const ESCAPES = Uint8Array.from({ length: 128 }, (_, byte) => byte);
for (const letter of 'bfnrt')
  ESCAPES[letter.charCodeAt(0)] = (JSON.parse(`"\\${letter}"`) as string).charCodeAt(0);

function codeUnitAt(bytes: Buffer, start: number): number {
  let unit = 0;
  for (let at = start; at < start + 4; at++)
    unit = (unit << 4) | ((bytes[at] & 15) + (bytes[at] > 57 ? 9 : 0));
  return unit;
}

/** Whether the inside of a JSON string escapes half of a surrogate pair, or seems to. */
export function escapesSurrogate(bytes: Buffer, start: number, end: number): boolean {
  for (let at = start; at < end - 5; at++) {
    if (bytes[at] === BACKSLASH && bytes[at + 1] === LETTER_U && codeUnitAt(bytes, at + 2) >> 11 === 0x1b)
      return true;
  }
  return false;
}

/** Turns the inside of a valid JSON string that escapes no surrogate into its text, in place. Returns where that ends. */
export function unescape(bytes: Buffer, start: number, end: number): number {
  let kept = start;
  for (let at = start; at < end; at++) {
    if (bytes[at] !== BACKSLASH) bytes[kept++] = bytes[at];
    else if (bytes[++at] !== LETTER_U) bytes[kept++] = ESCAPES[bytes[at]];
    else {
      const unit = codeUnitAt(bytes, at + 1);
      if (unit >= 0x800) bytes[kept++] = 0xe0 | (unit >> 12);
      if (unit >= 0x80) bytes[kept++] = unit >= 0x800 ? 0x80 | ((unit >> 6) & 63) : 0xc0 | (unit >> 6);
      bytes[kept++] = unit >= 0x80 ? 0x80 | (unit & 63) : unit;
      at += 4;
    }
  }
  return kept;
}
