/** The classes of Unicode's word boundary rules (UAX #29), as bits, with the scripts that Lucene tells apart. */

export const LETTER = 1;
export const HEBREW = 2;
export const HANGUL = 4;
export const DIGIT = 8;
export const KATAKANA = 16;
/** Such as `_`, which joins anything. */
export const CONNECTOR = 32;
/** Marks and format characters, which belong to the character before them. */
export const EXTEND = 64;
export const MID_LETTER = 128;
export const MID_NUMBER = 256;
export const HAN = 512;
export const HIRAGANA = 1024;
/** Thai and other scripts that are written without spaces. */
export const SOUTHEAST_ASIAN = 2048;
/** May start an emoji. */
export const PICTOGRAPH = 4096;
const KNOWN = 8192;

/** JavaScript has no `Word_Break` property, so each class is derived from the properties that define it. */
const WORD_CLASSES: readonly (readonly [number, RegExp])[] = [
  [EXTEND, /[[\p{Grapheme_Extend}\p{Mc}\p{Cf}\p{Emoji_Modifier}]--[\u200b]]/v],
  [KATAKANA, /[\p{sc=Katakana}\u3031-\u3035\u309b\u309c\u30a0\u30fc\uff70]/u],
  [DIGIT, /[\p{Nd}\u066b]/u],
  [CONNECTOR, /[\p{Pc}\u202f]/u],
  [MID_LETTER | MID_NUMBER, /['.\u2018\u2019\u2024\ufe52\uff07\uff0e]/],
  [MID_LETTER, /[:\u00b7\u0387\u05f4\u2027\ufe13\ufe55\uff1a]/],
  [MID_NUMBER, /[,;\u037e\u0589\u060c\u060d\u066c\u07f8\u2044\ufe10\ufe14\ufe50\ufe54\uff0c\uff1b]/],
  [HIRAGANA, /\p{sc=Hiragana}/u],
  [HAN, /[\p{sc=Han}--[\u3005\u303b]]/v],
  [HEBREW, /[\p{sc=Hebrew}&&\p{Lo}]/v],
  [HANGUL, /[\p{sc=Hangul}&&\p{L}]/v],
  [
    LETTER,
    /[[\p{Alphabetic}\u02c2-\u02c5\u02d2-\u02d7\u02de\u02df\u02ed\u02ef-\u02ff\u055b\u055c\u055e\u05f3\ua720\ua721\ua789\ua78a\uab5b]--\p{Ideographic}]/v,
  ],
];

const UNSPACED =
  /[[\p{sc=Thai}\p{sc=Lao}\p{sc=Myanmar}\p{sc=Khmer}\p{sc=Tai_Le}\p{sc=New_Tai_Lue}\p{sc=Tai_Tham}\p{sc=Tai_Viet}\p{sc=Ahom}]&&[\p{L}\p{M}]]/v;

/** As members of a class. Lucene's older Unicode also counts symbols such as ★ and ♪, which later releases dropped. */
export const PICTOGRAPHS = String.raw`\p{ExtPict}\u2388\u2605\u2607-\u2612\u2614-\u2685\u2690-\u2705\u2708-\u2712\u2763-\u2767`;
const EMOJI_START = new RegExp(String.raw`[${PICTOGRAPHS}\p{RI}\p{EMod}#*]`, 'u');

function classifyAscii(character: string): number {
  if (/[a-z]/i.test(character)) return LETTER;
  if (/\d/.test(character)) return DIGIT;
  if (character === '_') return CONNECTOR;
  if ('#*'.includes(character)) return PICTOGRAPH;
  return (":.'".includes(character) ? MID_LETTER : 0) | (",;.'".includes(character) ? MID_NUMBER : 0);
}

function classify(code: number): number {
  const character = String.fromCodePoint(code);
  // Compiling the Unicode classes takes milliseconds, which plain logs need not pay.
  if (code < 128) return classifyAscii(character);
  const found = WORD_CLASSES.find(([, members]) => members.test(character))?.[0] ?? 0;
  if (UNSPACED.test(character)) return SOUTHEAST_ASIAN | (found & EXTEND);
  return EMOJI_START.test(character) ? found | PICTOGRAPH : found;
}

/** Filled as characters are met; pages that are never touched take no memory. */
const classes = new Uint16Array(0x110000);

export function wordClass(code: number): number {
  return (classes[code] ||= classify(code) | KNOWN) ^ KNOWN;
}
