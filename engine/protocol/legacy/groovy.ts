/**
 * The source text of Groovy and early Painless scripts. They differ from today's Painless in their names, not
 * their grammar, so a pass over the tokens is enough.
 */

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|(?<=[~(,=]\s?)\/(?:[^/\\\n]|\\.)+\/|\w+|->|[=!<>]=+|=~|\S/g;
const NAME = /^[A-Za-z_]\w*$/;
const KEYWORDS = new Set(['return', 'else', 'in', 'do', 'throw', 'new', 'instanceof']);
const BUILT_IN = new Set(['doc', 'ctx', 'params', 'state', 'states', 'values', '_value', '_score']);
const MATH = new Set('abs ceil cos exp floor log log10 max min pow round sin sqrt tan'.split(' '));
const STATE = new Map([
  ['_agg', 'state'],
  ['_aggs', 'states'],
]);
const JODA_PROPERTIES = new Map([
  ['monthOfYear', 'monthValue'],
  ['hourOfDay', 'hour'],
  ['minuteOfHour', 'minute'],
  ['secondOfMinute', 'second'],
  ['dayOfWeek', 'dayOfWeek.value'],
  ['millis', 'toInstant().toEpochMilli()'],
]);

/** Replaces `count` tokens. */
interface Edit {
  readonly count: number;
  readonly text: string;
}

const TYPE_ARGUMENT = /^(?:[A-Z]\w*|def|>)$/;

/** Whether the name at `at` follows a type, as in `int n`, `int[] n` and `List<String> n`. */
function followsType(tokens: readonly string[], at: number): boolean {
  const before = tokens[at - 1] ?? '';
  if (before === ']') return tokens[at - 2] === '[';
  if (before === '>') return TYPE_ARGUMENT.test(tokens[at - 2] ?? '') && tokens[at - 3] !== '.';
  return NAME.test(before) && !KEYWORDS.has(before);
}

/** The names that a script gives to its variables, functions and their parameters. */
function declaredNames(tokens: readonly string[]): Set<string> {
  const names = new Set<string>();
  let inDeclaration = false;
  for (const [at, token] of tokens.entries()) {
    if (token === ';') inDeclaration = false;
    if (!NAME.test(token) || KEYWORDS.has(token)) continue;
    const after = tokens[at + 1];
    const typed = followsType(tokens, at);
    inDeclaration ||= typed;
    const listed = inDeclaration && tokens[at - 1] === ',' && ['=', ',', ';'].includes(after);
    const inLambdaList =
      (after === ')' && tokens[at + 2] === '->') || (after === ',' && tokens[at + 4] === '->');
    if (typed || listed || inLambdaList || after === 'in' || after === '->') names.add(token);
  }
  return names;
}

/** `doc['f'].values` and `doc['f'].date`, with `at` on the dot. */
function editAccessor(tokens: readonly string[], at: number): Edit | undefined {
  if (tokens[at - 4] !== 'doc' || tokens[at - 1] !== ']' || tokens[at + 2] === '(') return undefined;
  if (tokens[at + 1] === 'values') return { count: 2, text: '' };
  if (tokens[at + 1] !== 'date') return undefined;
  const property = tokens[at + 2] === '.' ? JODA_PROPERTIES.get(tokens[at + 3]) : undefined;
  return property ? { count: 4, text: `.value.${property}` } : { count: 2, text: '.value' };
}

/** `params._agg` and `params['_agg']`, with `at` on `params`. */
function editState(tokens: readonly string[], at: number): Edit | undefined {
  const dotted = tokens[at + 1] === '.';
  if (!dotted && tokens[at + 1] !== '[') return undefined;
  const text = STATE.get(dotted ? tokens[at + 2] : tokens[at + 2]?.slice(1, -1));
  return text ? { count: dotted ? 3 : 4, text } : undefined;
}

/** `parameters` are the names that an old script could use without `params.` before them. */
export function modernizeSource(source: string, parameters: readonly string[]): string {
  const matches = [...source.matchAll(TOKEN)].filter(([text]) => !/^\/[/*]/.test(text));
  const tokens = matches.map(([text]) => text);
  const declared = declaredNames(tokens);
  let hoisted = '';
  let depth = 0;

  function editName(name: string, at: number): string | undefined {
    if (declared.has(name) || BUILT_IN.has(name)) return undefined;
    if (tokens[at + 1] === '(') return MATH.has(name) ? `Math.${name}` : undefined;
    if (STATE.has(name)) return STATE.get(name);
    if (name === '_source' || parameters.includes(name)) return `params.${name}`;
    if (tokens[at + 1] !== '=') return undefined;
    declared.add(name);
    if (depth === 0 && (at === 0 || ';}'.includes(tokens[at - 1]))) return `def ${name}`;
    // Groovy's untyped variables outlive the block that sets them.
    hoisted += `def ${name}; `;
    return undefined;
  }

  function edit(at: number): Edit | undefined {
    const token = tokens[at];
    if (token === '.') return editAccessor(tokens, at);
    if (!NAME.test(token) || tokens[at - 1] === '.') return undefined;
    if (token === 'params') return editState(tokens, at);
    const text = editName(token, at);
    return text ? { count: 1, text } : undefined;
  }

  let result = '';
  let copied = 0;
  for (let at = 0; at < tokens.length; at++) {
    if ('({'.includes(tokens[at])) depth++;
    if (')}'.includes(tokens[at])) depth--;
    const found = edit(at);
    if (!found) continue;
    result += source.slice(copied, matches[at].index) + found.text;
    at += found.count - 1;
    copied = at < tokens.length ? matches[at].index + tokens[at].length : source.length;
  }
  return hoisted + result + source.slice(copied);
}
