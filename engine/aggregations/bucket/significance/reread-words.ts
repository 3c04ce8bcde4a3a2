import { startOf } from '../../../columns/column.ts';
import { textAt } from '../../../columns/dictionary.ts';
import { PairTable } from '../../../columns/pair-table.ts';
import { indexAnalyzerName } from '../../../segment/postings/postings.ts';
import type { Segment } from '../../../segment/segment.ts';
import { grown } from '../../../threads/budget.ts';
import { whilePinned } from '../../../threads/cache.ts';
import type { Batch } from '../../../values/batch.ts';
import { InternedKeys } from '../../../values/interned.ts';
import { keyedAs, type Keyed } from '../../../values/keys.ts';
import { stringField } from '../../../values/texts.ts';
import type { AggregationContext } from '../../framework/kind.ts';
import { Shards } from '../../framework/shards.ts';

/** This many words in a row, once seen, are a duplicate when they come again. */
const PHRASE = 6;
/** Analysed strings are remembered for one segment, up to this many. */
const MOST_REMEMBERED = 2 ** 14;

interface Text {
  /** The key of each word. */
  readonly words: readonly number[];
  /** The number of the phrase that starts at each word. Empty unless duplicates are filtered. */
  readonly phrases: readonly number[];
}

/** The words of some source fields, read from each document's strings with the analyzer of `field`. */
export class RereadWords extends InternedKeys<string> {
  readonly #textsIn: (segment: Segment) => (row: number) => Text[];
  readonly #shards: Shards;
  /** A trie of phrases, and the pairs of an owner's share of a shard and a phrase that it has had. */
  readonly #phrases: PairTable | undefined;
  readonly #seen = new PairTable();
  /** For each word, the last entry that had it. */
  #lastEntries = new Float64Array(0);
  #entries = 0;
  #lists = [new Int32Array(0), new Int32Array(0), new Int32Array(0)];

  /** With `dropsDuplicates`, batches must come in the order of the index. */
  constructor(
    field: string,
    sources: readonly string[],
    dropsDuplicates: boolean,
    context: AggregationContext,
  ) {
    super(() => undefined);
    const [fieldIn, ...sourcesIn] = [field, ...sources].map((name) => stringField(name, context));
    this.#shards = new Shards(context.segments);
    this.#phrases = dropsDuplicates ? new PairTable() : undefined;
    this.#textsIn = whilePinned((segment: Segment) => {
      const own = fieldIn(segment);
      const analyzer = segment.index.mapping.analysis.analyzer(
        own?.family === 'text' ? indexAnalyzerName(own) : 'keyword',
      );
      const columns = (own ? sourcesIn : []).flatMap((sourceIn) => {
        const name = sourceIn(segment)?.column ?? '';
        const column = segment.stored(name);
        return column
          ? [{ column, strings: segment.storedDictionary(name), known: new Map<number, Text>() }]
          : [];
      });
      return (row: number) => {
        const texts: Text[] = [];
        for (const { column, strings, known } of columns) {
          for (let at = startOf(column, row); at < startOf(column, row + 1); at++) {
            const code = column.codes[at];
            const text = known.get(code) ?? this.#text(analyzer.analyze(textAt(strings, code)));
            if (known.size < MOST_REMEMBERED) known.set(code, text);
            texts.push(text);
          }
        }
        return texts;
      };
    });
  }

  override read(batch: Batch): Keyed | undefined {
    const textsOf = this.#textsIn(batch.segment);
    const [shard, shards] = [this.#shards.of(batch.segment), this.#shards.list.length];
    let count = 0;
    for (let at = 0; at < batch.docs.length; at++) {
      const [doc, owner, entry] = [batch.docs[at], batch.owners[at], ++this.#entries];
      for (const text of textsOf(doc)) {
        const words = this.#fresh(text, owner * shards + shard);
        if (count + words.length > this.#lists[0].length)
          this.#lists = this.#lists.map((list) => grown(list, count + words.length));
        const lists = this.#lists;
        for (const word of words) {
          if (this.#lastEntries[word] === entry) continue;
          this.#lastEntries[word] = entry;
          lists[0][count] = doc;
          lists[1][count] = owner;
          lists[2][count++] = word;
        }
      }
    }
    const [docs, owners, keys] = this.#lists.map((list) => list.subarray(0, count));
    return count > 0 ? keyedAs({ ...batch, docs, owners }, keys, false) : undefined;
  }

  #text(tokens: readonly { readonly term: string }[]): Text {
    const words = tokens.map(({ term }) => this.intern(term));
    this.#lastEntries = grown(this.#lastEntries, this.numbering().length);
    const trie = this.#phrases;
    const phraseAt = (start: number) =>
      words.slice(start, start + PHRASE).reduce((node, word) => trie!.intern(node, word), -1);
    return { words, phrases: trie ? words.slice(PHRASE - 1).map((_, start) => phraseAt(start)) : [] };
  }

  /** The words that are in no phrase which the slot has had before. */
  #fresh({ words, phrases }: Text, slot: number): readonly number[] {
    if (phrases.length === 0) return words;
    let staleUntil = 0;
    return words.filter((_, at) => {
      const known = this.#seen.size;
      if (at < phrases.length && this.#seen.intern(slot, phrases[at]) < known) staleUntil = at + PHRASE;
      return at >= staleUntil;
    });
  }
}
