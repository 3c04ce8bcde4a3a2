import { charge } from '../../../threads/budget.ts';

const BYTES_PER_TOKEN = 40;

/** A word's weight in a comparison. Plain words say more of a message's kind than names and ids do. */
const weightOf = (token: string) => (/^\p{L}{2,}$/u.test(token) ? 3 : 1);

const weigh = (tokens: readonly string[]) => tokens.reduce((sum, token) => sum + weightOf(token), 0);

/** Messages of one kind. */
export interface Category {
  /** Its place among the categories, in the order in which they arose. */
  readonly id: number;
  /** The tokens of its first message, with which others are compared. */
  readonly first: readonly string[];
  readonly weights: readonly number[];
  /** The tokens that all its messages have, in order. */
  shared: readonly string[];
}

/** The least weight of tokens to insert, delete or replace, to turn one list into the other. */
function distance(tokens: readonly string[], weights: readonly number[], other: Category): number {
  const row = [0];
  for (const weight of other.weights) row.push(row[row.length - 1] + weight);
  for (const [at, token] of tokens.entries()) {
    let diagonal = row[0];
    row[0] += weights[at];
    for (let next = 0; next < other.first.length; next++) {
      const replaced =
        diagonal + (token === other.first[next] ? 0 : Math.max(weights[at], other.weights[next]));
      diagonal = row[next + 1];
      row[next + 1] = Math.min(replaced, diagonal + weights[at], row[next] + other.weights[next]);
    }
  }
  return row[row.length - 1];
}

/** Those of `shared` that `tokens` has in the same order. */
function stillShared(shared: readonly string[], tokens: readonly string[]): string[] {
  let next = 0;
  return shared.filter((token) => {
    const found = tokens.indexOf(token, next);
    if (found >= 0) next = found + 1;
    return found >= 0;
  });
}

/** A category must keep this share of its first message's weight in common. */
const LEAST_SHARED = 0.5;

/** Sorts messages into categories, one after another: each joins the most similar one, or starts its own. */
export class Categories {
  readonly #threshold: number;
  readonly #known = new Map<string, Category>();
  /** For each token, the categories whose first message has it. */
  readonly #holders = new Map<string, Category[]>();
  #count = 0;

  /** `threshold` is the share of two messages' weight that must match, above 0 and up to 1. */
  constructor(threshold: number) {
    this.#threshold = threshold;
  }

  of(tokens: readonly string[]): Category {
    const name = tokens.join('\0');
    let category = this.#known.get(name);
    if (!category) {
      charge(BYTES_PER_TOKEN * tokens.length + 2 * name.length);
      const weights = tokens.map(weightOf);
      category = this.#nearest(tokens, weights) ?? this.#start(tokens, weights);
      category.shared = stillShared(category.shared, tokens);
      this.#known.set(name, category);
    }
    return category;
  }

  #nearest(tokens: readonly string[], weights: readonly number[]): Category | undefined {
    const weight = weigh(tokens);
    let [nearest, bar] = [undefined as Category | undefined, this.#threshold];
    for (const category of this.#candidates(tokens, weight)) {
      const own = weigh(category.first);
      const similarity = 1 - distance(tokens, weights, category) / Math.max(weight, own);
      if (similarity < bar || (nearest && similarity === bar && nearest.id < category.id)) continue;
      if (weigh(stillShared(category.shared, tokens)) < own * Math.min(LEAST_SHARED, this.#threshold))
        continue;
      [nearest, bar] = [category, similarity];
    }
    return nearest;
  }

  /** A category that is similar enough lacks only a little of the weight, so it has one of the rarest tokens. */
  #candidates(tokens: readonly string[], weight: number): Set<Category> {
    const holdersOf = (token: string) => this.#holders.get(token) ?? [];
    const found = new Set<Category>();
    let left = weight;
    for (const token of tokens.toSorted((a, b) => holdersOf(a).length - holdersOf(b).length)) {
      if (left < this.#threshold * weight) break;
      for (const category of holdersOf(token)) found.add(category);
      left -= weightOf(token);
    }
    return found;
  }

  #start(first: readonly string[], weights: readonly number[]): Category {
    const category = { id: this.#count++, first, weights, shared: first };
    for (const token of new Set(first)) {
      if (!this.#holders.get(token)?.push(category)) this.#holders.set(token, [category]);
    }
    return category;
  }
}
