import * as fc from 'fast-check';
import { afterEach, expect, test } from 'vitest';
import { EngineError } from '../../../engine/protocol/errors.ts';
import { compileScript, toJson } from '../../../engine/script/compile.ts';
import { watch } from '../../../engine/threads/cancel.ts';
import { documentsOf, RECORDED } from './scripts.ts';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 3000);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

const documents = documentsOf({ n: ['long', [7, 9]], s: ['string', []], at: ['date', [0]] }, [{ a: [1] }]);
const SOURCES = [
  ...RECORDED.map(({ source }) => source),
  "doc['n'].size() == 0 ? params.k : doc['n'].value * doc.n[1] + $('s', _score)",
  "def d = doc['at']; d.value.plusDays(params['k']).year + field('n').get(0) + params._source.a[0]",
];
const tokensOf = (source) => source.match(/'[^']*'|[\w$]+|[-+*=<>&|!?:~]+|\S/g);
const TOKENS = [...new Set(SOURCES.flatMap(tokensOf)), 'constructor', '__proto__', 'this', '`', '${'];

/** Most edits swap a token for one of its own sort, so that the script still parses and gets to run. */
function mutate(source, edits) {
  const tokens = tokensOf(source);
  for (const [place, pick, kind] of edits) {
    const at = place % tokens.length;
    const alike = TOKENS.filter((token) => /^\w|'/.test(token) === /^\w|'/.test(tokens[at]));
    if (kind === 0) tokens.splice(at, 0, TOKENS[pick % TOKENS.length]);
    else if (kind === 1 && tokens.length > 1) tokens.splice(at, 1);
    else tokens[at] = alike[pick % alike.length];
  }
  return tokens.join(' ');
}

function outcomeOf(source) {
  watch({ statuses: new Int32Array(1), slot: 0, deadline: Date.now() + 20 });
  try {
    toJson(compileScript({ source, params: { k: 2 } }, 'field').bind(documents)(0, 1));
    return 'answered';
  } catch (error) {
    return error instanceof EngineError && error.status < 500 ? 'explained' : error;
  }
}

afterEach(() => watch(undefined));

test('a mutated script gives an answer or an explained error', async () => {
  const edit = fc.tuple(fc.nat(), fc.nat(), fc.nat(5));
  const scripts = fc.tuple(fc.constantFrom(...SOURCES), fc.array(edit, { minLength: 1, maxLength: 3 }));
  const drawn = await fc.sample(fc.noBias(scripts), { seed: SEED, numRuns: ROUNDS });
  const sources = drawn.map(([source, edits]) => mutate(source, edits));
  const outcomes = Map.groupBy(sources, outcomeOf);
  expect([...outcomes].filter(([outcome]) => typeof outcome !== 'string')).toEqual([]);
  expect(outcomes.get('answered')?.length).toBeGreaterThan(ROUNDS / 50);
}, 600_000);
