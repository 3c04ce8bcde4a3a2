/** What people paste for JSON, as patterns. Real strings and comments match first, and so stay as they are. */
const TOKENS = new RegExp(
  [
    /"""(?<triple>[^]*?)"""(?!")/,
    // A string that a word processor has closed with a curly quote, or opened with one.
    /[“”„](?<curly>(?:\\.|[^\\\n])*?)[“”"](?=\s*(?:[:,\]}]|\/[/*]|$))/,
    /"(?:\\.|[^"\\\n])*"(?=\s*(?:[:,\]}#]|\/[/*]|$))/,
    /"(?<halfCurly>(?:\\.|[^"\\\n])*)[“”]/,
    /\/\/.*|\/\*[^]*?\*\//,
    /(?<hash>#)(?<remark>.*)/,
    /(?<comma>,)(?=(?:\s|(?:\/\/|#).*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*[\]}])/,
    /(?<space>[\u00a0\u2000-\u200b\u3000\ufeff])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

type Groups = Partial<
  Record<'triple' | 'curly' | 'halfCurly' | 'hash' | 'remark' | 'comma' | 'space', string>
>;

function mend({
  triple,
  curly,
  halfCurly,
  hash,
  remark,
  comma,
  space,
}: Groups): [fault: string, string] | undefined {
  const quoted = curly ?? halfCurly;
  if (triple !== undefined) return ['triple quotes', JSON.stringify(triple)];
  if (quoted !== undefined) return ['curly quotes', `"${quoted.replaceAll(/(?<!\\)"/g, '\\"')}"`];
  if (hash) return ['# comments', `//${remark}`];
  if (comma) return ['trailing commas', ''];
  return space ? ['typographic spaces', ' '] : undefined;
}

/** Turns nearly-JSON into JSON with comments, and names each kind of fault that it found. */
export function repairJson(text: string): { text: string; faults: string[] } {
  const faults = new Set<string>();
  const repaired = text.replaceAll(TOKENS, (token, ...rest: unknown[]) => {
    const [fault, replacement] = mend(rest.at(-1) as Groups) ?? [undefined, token];
    if (fault) faults.add(fault);
    return replacement;
  });
  return { text: repaired, faults: [...faults] };
}
