/** What both kinds of search string are parsed into. */

import type { ValueRange } from '../field-values.ts';

export type Occur = 'must' | 'should' | 'mustNot';

/** Looks in one field, or in the default ones. */
export type Leaf = { readonly field?: string } & (
  | { readonly kind: 'words' | 'prefix' | 'wildcard' | 'regexp'; readonly text: string }
  | { readonly kind: 'phrase'; readonly text: string; readonly slop?: number }
  | { readonly kind: 'fuzzy'; readonly text: string; readonly edits?: number }
  | ({ readonly kind: 'range' } & ValueRange)
);

export type Expression =
  | Leaf
  | { readonly kind: 'all' }
  | { readonly kind: 'boost'; readonly inner: Expression; readonly boost: number }
  /** Everything but the inner expression, with a score of 1. */
  | { readonly kind: 'not'; readonly inner: Expression }
  | { readonly kind: 'group'; readonly clauses: readonly { occur: Occur; readonly inner: Expression }[] }
  /** Each link joins all that stands before it to one more expression. */
  | {
      readonly kind: 'chain';
      readonly links: readonly { readonly occur?: 'must' | 'should'; readonly inner: Expression }[];
    };
