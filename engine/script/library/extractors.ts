import { re2 } from '../../mapping/patterns.ts';
import { getOwn } from '../../protocol/json.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { convertNumber } from '../runtime/arithmetic.ts';
import { raise } from '../runtime/exceptions.ts';
import { HashMap } from '../runtime/maps.ts';
import { spend, spendOnText } from '../runtime/meter.ts';
import { box, type JavaObject, type Value } from '../runtime/values.ts';
import { defineClass } from './definition.ts';
import { GROK_PATTERNS } from './grok-patterns.ts';
import { parseDouble } from './numbers.ts';

/** Takes named parts out of a line, or gives null when the line does not match. */
interface Extractor extends JavaObject {
  readonly extract: (line: string) => Value;
}

/** Scripts call `grok(...)` for each document, so the last few are kept. */
function remembering(build: (pattern: string) => Extractor['extract']): (pattern: string) => Extractor {
  const known = new Map<string, Extractor>();
  return (pattern) => {
    if (!known.has(pattern)) {
      checkLimit('patternLength', pattern.length);
      spend(100_000);
      if (known.size >= 50) known.clear();
      known.set(pattern, {
        javaClass: 'NamedGroupExtractor',
        extract: build(pattern),
        toString: () => pattern,
      });
    }
    return known.get(pattern) as Extractor;
  };
}

/** `%{name}` takes all up to the text that follows it. `%{}` and `%{?name}` skip, `%{+name}` appends, and `->` eats padding. */
function dissect(pattern: string): Extractor['extract'] {
  const [prefix, ...rest] = pattern.split(/%\{([^}]*)\}/);
  if (rest.length === 0) raise('IllegalArgumentException', `the dissect pattern [${pattern}] has no %{key}`);
  return (line) => {
    spendOnText(line.length);
    if (!line.startsWith(prefix)) return null;
    const parts = new HashMap();
    for (let [at, next] = [prefix.length, 0]; next < rest.length; next += 2) {
      const [key, separator] = [rest[next].replace(/->$/, ''), rest[next + 1]];
      const end = separator === '' ? line.length : line.indexOf(separator, at);
      if (end < 0) return null;
      const name = key.replace(/^\+/, '');
      const before = (name !== key && (parts.get(name) as string | null)) || '';
      if (key !== '' && !key.startsWith('?')) parts.put(name, before + line.slice(at, end));
      at = end + separator.length;
      if (key !== rest[next])
        while (separator !== '' && line.startsWith(separator, at)) at += separator.length;
    }
    return parts;
  };
}

const GROK_PART = /%\{(\w+)(?::([^:}]+))?(?::(int|long|float|double))?\}|\(\?<([A-Za-z_][\w.@-]*)>/g;

function grok(pattern: string): Extractor['extract'] {
  const captures: { name: string; type?: string }[] = [];
  const expand = (text: string): string =>
    text.replaceAll(GROK_PART, (_, kind?: string, name?: string, type?: string, group?: string) => {
      const open =
        (name ?? group) ? `(?P<g${captures.push({ name: name ?? group ?? '', type }) - 1}>` : '(?:';
      if (kind === undefined) return open;
      const known =
        getOwn(GROK_PATTERNS, kind) ??
        raise('IllegalArgumentException', `there is no grok pattern [${kind}]`);
      return `${open}${expand(known)})`;
    });
  const compiled = compileOrRaise(expand(pattern));
  return (line) => {
    spend(line.length * 4);
    const matcher = compiled.matcher(line);
    if (!matcher.find()) return null;
    const parts = new HashMap();
    for (const [position, { name, type }] of captures.entries()) {
      const text = matcher.group(`g${position}`);
      if (text !== null)
        parts.put(name, type ? box(convertNumber(parseDouble(text), 'double', type), type) : text);
    }
    return parts;
  };
}

function compileOrRaise(source: string) {
  const { RE2JS } = re2();
  try {
    return RE2JS.compile(source, RE2JS.LOOKBEHINDS);
  } catch (error) {
    return raise('IllegalArgumentException', (error as Error).message);
  }
}

/** Its static methods are functions of a runtime field's script. */
export const EXTRACTOR = defineClass<Extractor>({
  name: 'NamedGroupExtractor',
  methods: { 'def extract(String)': ({ extract }, line: string) => extract(line) },
  statics: {
    'NamedGroupExtractor dissect(String)': remembering(dissect),
    'NamedGroupExtractor grok(String)': remembering(grok),
  },
});
