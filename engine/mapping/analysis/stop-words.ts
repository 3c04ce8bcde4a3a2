import { badRequest } from '../../protocol/errors.ts';
import { lowercase } from './folding.ts';
import { keeping } from './term-filters.ts';
import type { TokenFilter } from './token.ts';

const ENGLISH =
  'a and are as at be but by for if in into is it no not of on or such that the their then there these they this to was will with';

const LISTS = new Map(
  Object.entries({
    _none_: '',
    _english_: `${ENGLISH} an`,
    _cjk_: `${ENGLISH} s t www`,
    // Particles and auxiliaries, which Kuromoji drops by their part of speech.
    _japanese_:
      'の に は を が と で も へ や か な ね よ て た だ から まで より など です ます でした ました',
  }),
);

/** Tests a term against words, among which `_english_` and the like stand for whole lists. */
export function wordSet(entries: readonly string[], ignoreCase = false): (term: string) => boolean {
  const words = entries.flatMap((entry) => {
    if (!/^_[a-z]+_$/.test(entry)) return entry;
    const list = LISTS.get(entry);
    if (list !== undefined) return list.match(/\S+/g) ?? [];
    throw badRequest(
      `there is no list [${entry}]; give the words, or one of [${[...LISTS.keys()].join(', ')}]`,
    );
  });
  const set = new Set(ignoreCase ? words.map(lowercase) : words);
  return ignoreCase ? (term) => set.has(lowercase(term)) : (term) => set.has(term);
}

export function stopFilter(entries: readonly string[], ignoreCase = false): TokenFilter {
  const isStopWord = wordSet(entries, ignoreCase);
  return keeping(({ term }) => !isStopWord(term));
}
