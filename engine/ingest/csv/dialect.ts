import type { Window } from '../file/window.ts';
import { commonest, familyOfCell, sampleRecords, WORDS, type SampleRecord } from './sample.ts';
import type { Dialect } from './scanner.ts';

/** Of separators that serve equally well, the one that is rarer in text comes first. */
const SEPARATORS = ['\t', ';', '|', ','];
/** Prose would follow a comma or a semicolon with a space. */
const LIKE_A_SEPARATOR = /[\t|]|[;,](?! )/;
const SAMPLE_RECORDS = 60;

const share = <Item>(items: readonly Item[], weigh: (item: Item) => number | boolean) =>
  items.reduce((sum, item) => sum + Number(weigh(item)), 0) / Math.max(1, items.length);

/** How much like a table the records look: equally wide, and with no other separator left in their cells. */
function tableScore(records: readonly SampleRecord[]): number {
  const split = records.filter(({ cells }) => cells.length > 1);
  const width = commonest(split.map(({ cells }) => cells.length));
  const endsSplit = records.slice(-3).some(({ cells }) => cells.length > 1);
  const isTable =
    records[0]?.cells.length > 1 ||
    (endsSplit && split.length * 2 > records.length - records.indexOf(split[0]) && split.length > 1);
  if (!isTable) return 0;
  const even = share(records, ({ cells }) => (cells.length === width ? 1 : cells.length > 1 ? 0.7 : 0));
  const isClean = (cell: string) => !LIKE_A_SEPARATOR.test(cell) || familyOfCell(cell) !== WORDS;
  const clean = share(records, ({ cells }) => cells.every(isClean));
  return even + clean / 2 - share(records, ({ strays }) => strays > 0) / 2 + Math.log(width) / 50;
}

/** Under a name, a column of numbers such as `1,5` or dates such as `May 1, 2025` only looks split. */
function isOneColumn([first, ...rest]: readonly SampleRecord[]): boolean {
  return (
    first.cells.length === 1 && share(rest, ({ cells }) => familyOfCell(cells.join(',')) !== WORDS) > 0.9
  );
}

/** Works out how the table from `offset` on is written. */
export function sniffDialect(window: Window, offset: number, separator?: string): Dialect {
  const sample = (dialect: Dialect) => sampleRecords(window, dialect, offset, 1, SAMPLE_RECORDS);
  const trials = (separator === undefined ? SEPARATORS : [separator]).map((text) => {
    const dialect = { separator: text.charCodeAt(0), padded: false, backslashes: false };
    const records = sample(dialect);
    const score = tableScore(records);
    return { dialect, records, score: text === ',' && score > 0 && isOneColumn(records) ? 0 : score };
  });
  const best = trials.reduce((a, b) => (b.score > a.score ? b : a));
  // One column is read with a separator that it lacks.
  const whole = trials.find(({ records }) => records.every(({ cells }) => cells.length === 1));
  const { dialect, records } = best.score > 0 ? best : (whole ?? best);

  const later = records.flatMap(({ cells }) => cells.slice(1).filter((cell) => cell !== ''));
  const spaced = share(later, (cell) => cell.startsWith(' ') || cell.endsWith(' '));
  const padded = { ...dialect, padded: spaced > 0.6 && separator !== ' ' };
  const strays = (trial: Dialect) => share(sample(trial), (record) => record.strays);
  const escaped = { ...padded, backslashes: true };
  return records.some((record) => record.strays > 0) && strays(escaped) < strays(padded) ? escaped : padded;
}
