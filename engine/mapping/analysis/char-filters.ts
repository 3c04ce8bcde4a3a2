import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import { lazyLibrary } from '../library.ts';
import { compilePattern } from '../patterns.ts';
import { strings, type Factories, type ReadOptions } from './component.ts';
import { foldCompatibility, foldWidth, isAscii, OTHER_WIDTH } from './folding.ts';
import { firstLineWith } from './log-lines.ts';
import type { CharFilter, FilteredText } from './token.ts';

type Edit = readonly [start: number, end: number, replacement: string];

/** Applies edits that are in order. An offset inside a replacement stays inside what it replaced. */
function rewrite(input: string, edits: Iterable<Edit>): FilteredText {
  const offsets: number[] = [];
  let text = '';
  let at = 0;
  for (const [start, end, replacement] of edits) {
    text += input.slice(at, start) + replacement;
    while (at < start) offsets.push(at++);
    for (let index = 0; index < replacement.length; index++) {
      offsets.push(Math.max(start, Math.min(start + index, end - 1)));
    }
    at = end;
  }
  if (at === 0 && text === '') return { text: input };
  text += input.slice(at);
  while (at <= input.length) offsets.push(at++);
  return { text, offsets };
}

function replacing(
  shape: RegExp,
  replace: (match: RegExpExecArray) => string,
  normalizes = true,
): CharFilter {
  function* edits(text: string): Generator<Edit> {
    for (const match of text.matchAll(shape)) {
      const replacement = replace(match);
      if (replacement !== match[0]) yield [match.index, match.index + match[0].length, replacement];
    }
  }
  return { normalizes, apply: (text) => rewrite(text, edits(text)) };
}

const entities = lazyLibrary<typeof import('entities/decode')>('entities/decode');

/** An unclosed comment or script runs to the end, and no tag holds a `<`, so no text is scanned twice. */
const MARKUP = new RegExp(
  [
    String.raw`<!--.*?(?:-->|$)`,
    String.raw`<!\[CDATA\[(?<data>.*?)(?:\]\]>|$)`,
    String.raw`<(?<raw>script|style)\b.*?(?:</\k<raw>\s*>|$)`,
    String.raw`</?(?<tag>[a-z][\w:-]*)(?:[\s/](?:"[^"<]*"|'[^'<]*'|[^<>"'])*)?>`,
    String.raw`<[!?][^<>]*>`,
    String.raw`(?<entity>&#?\w+;)`,
  ].join('|'),
  'gis',
);

/** Tags that may stand inside a word. Any other becomes a line break. */
const INLINE_TAGS = new Set(
  'a abbr acronym b basefont bdo big cite code dfn em font i img input kbd label q s samp select small span strike strong sub sup textarea tt u var'.split(
    ' ',
  ),
);

function htmlStrip(escapedTags: readonly string[]): CharFilter {
  const kept = new Set(escapedTags.map((tag) => tag.toLowerCase()));
  function strip({ 0: markup, groups = {} }: RegExpExecArray): string {
    const { data, raw, tag, entity } = groups as Partial<Record<string, string>>;
    if (entity) return entity === '&nbsp;' ? ' ' : entities().decodeHTMLStrict(entity);
    const name = (raw ?? tag)?.toLowerCase();
    if (name === undefined) return data ?? '';
    if (kept.has(name)) return markup;
    return INLINE_TAGS.has(name) ? '' : '\n';
  }
  return replacing(MARKUP, strip, false);
}

const ESCAPES = new Map(Object.entries({ n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' }));

/** Resolves `\n` and `\u0020`, by which settings name characters that trimming would lose. */
export function unescape(text: string): string {
  return text.replaceAll(/\\(u[\da-fA-F]{4}|.)/gs, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES.get(code) ?? code),
  );
}

function mapping(rules: readonly string[]): CharFilter {
  const replacements = new Map<string, string>();
  for (const rule of rules) {
    const arrow = rule.lastIndexOf('=>');
    const from = unescape(rule.slice(0, Math.max(0, arrow)).trim());
    if (from === '') throw badRequest(`invalid mapping rule [${rule}]; expected [from => to]`);
    replacements.set(from, unescape(rule.slice(arrow + 2).trim()));
  }
  const longestFirst = [...replacements.keys()].sort((a, b) => b.length - a.length);
  const literals = new RegExp(longestFirst.map((from) => RegExp.escape(from)).join('|'), 'g');
  return replacing(literals, ([from]) => replacements.get(from) ?? from);
}

/** Finds a user's pattern, and expands Java's `$1`, `${name}` and backslashes in its replacement. */
export function patternEdits(pattern: string, flags: string | undefined, replacement: string) {
  const compiled = compilePattern(pattern, flags);
  const parts = Array.from(replacement.matchAll(/\$(\d)|\$\{(\w+)\}|\\?(.)/gs), ([, number, name, text]) => {
    if (text !== undefined) return text;
    const group = name === undefined ? Number(number) : compiled.namedGroups()[name];
    if (group <= compiled.groupCount()) return group;
    throw badRequest(`the replacement [${replacement}] names a group that [${pattern}] does not have`);
  });
  return (text: string, all = true): FilteredText => {
    const edits: Edit[] = [];
    const matcher = compiled.matcher(text);
    while ((all || edits.length === 0) && matcher.find()) {
      const pieces = parts.map((part) => (typeof part === 'string' ? part : (matcher.group(part) ?? '')));
      edits.push([matcher.start(), matcher.end(), pieces.join('')]);
    }
    return rewrite(text, edits);
  };
}

export function icuNormalization(read: ReadOptions): (text: string) => string {
  const { name, mode } = read({
    name: z.enum(['nfc', 'nfkc', 'nfkc_cf']).default('nfkc_cf'),
    mode: z.enum(['compose', 'decompose']).default('compose'),
  });
  const compatible = mode === 'compose' ? 'NFKC' : 'NFKD';
  if (name === 'nfkc_cf') return (text) => foldCompatibility(text, compatible);
  const form = name === 'nfkc' ? compatible : compatible.replace('K', '');
  return (text) => text.normalize(form);
}

/** A character with whatever may combine with it: marks, half-width voicing marks and Hangul vowels and finals. */
const COMBINING_SEQUENCE = /.[\p{M}\uff9e\uff9f\u1160-\u11ff]*/gsu;

export const WIDTH_CHAR_FILTER = replacing(OTHER_WIDTH, ([character]) => foldWidth(character));

export const CHAR_FILTERS: Factories<CharFilter> = {
  html_strip: (read) => htmlStrip(read({ escaped_tags: strings().default([]) }).escaped_tags),
  mapping: (read) => mapping(read({ mappings: strings() }).mappings),
  first_line_with_letters: () => firstLineWith(/\p{L}/u),
  first_non_blank_line: () => firstLineWith(/\S/),
  pattern_replace(read) {
    const options = read({
      pattern: z.string(),
      replacement: z.string().default(''),
      flags: z.string().optional(),
    });
    return { normalizes: true, apply: patternEdits(options.pattern, options.flags, options.replacement) };
  },
  icu_normalizer(read) {
    const normalize = icuNormalization(read);
    const bySequence = replacing(COMBINING_SEQUENCE, ([sequence]) => normalize(sequence));
    return {
      normalizes: true,
      apply(text) {
        const normal = normalize(text);
        return normal === text || isAscii(text) ? { text: normal } : bySequence.apply(text);
      },
    };
  },
};
