import type { Random } from '../../../engine/api/samples/random.ts';
import { several, word, words } from './documents.ts';

const stem = (random: Random) => word(random).slice(0, random.between(1, 4));

function luceneClause(random: Random, depth: number): string {
  const field = () =>
    random.pick(['', '', '', 'title:', 'body:', 'label:', 'message:', 'body.english:', 'absent:']);
  const clause = random.pick([
    () => field() + word(random),
    () => field() + word(random),
    () => words(random, 1, 3),
    () => `${field()}"${words(random, 1, 3)}"${random.pick(['', '', '~2'])}`,
    () => `${field()}${stem(random)}${random.pick(['*', '?*', '*n', '~1', '~'])}`,
    () => `${field()}/${random.pick(['r.*', 'fox(es)?', 'qu[ia]ck'])}/`,
    () => `count:${random.pick(['', '>', '>=', '<', '<='])}${random.between(0, 9)}`,
    () =>
      `${random.pick(['price', 'count', 'label'])}:${random.pick(['[2 TO 5]', '{2 TO 5]', '[* TO 4}', '[3 TO *]'])}`,
    () =>
      random.pick([
        'at:[2024-01-10 TO 2024-02-01]',
        'at:2024-01-15',
        'open:true',
        '_exists_:title',
        'price:*',
      ]),
    () => random.pick(['address:"10.0.0.0/24"', 'address:10.0.1.7', 'label:dark\\ blue', '*:*']),
    () => (depth > 0 ? `${field()}(${luceneSearch(random, depth - 1)})` : word(random)),
  ])();
  return random.pick(['', '', '', '', '+', '-', 'NOT ']) + clause + random.pick(['', '', '', '', '^2']);
}

export function luceneSearch(random: Random, depth = 2): string {
  const clauses = several(random, 1, 4, () => luceneClause(random, depth));
  return clauses.reduce(
    (search, clause) => search + random.pick([' ', ' ', ' ', ' AND ', ' OR ', ' && ']) + clause,
  );
}

/** Any mix of words and marks, since this syntax refuses none. */
export function simpleSearch(random: Random): string {
  const marks = [' ', ' ', ' ', ' ', ' + ', ' | ', ' -', '(', ')', '"', '"', '* ', '~1 ', '\\', ''];
  return several(random, 1, 6, () => random.pick(marks) + word(random)).join('') + random.pick(marks);
}
