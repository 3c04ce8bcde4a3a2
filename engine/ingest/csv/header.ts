import { badRequest } from '../../protocol/errors.ts';
import { getOwn } from '../../protocol/json.ts';
import { commonest, familyOfCell, NOTHING, WORDS, type SampleRecord } from './sample.ts';

/** The header lies among this many records at the top. */
const MOST_TITLES = 60;
/** This many rows and columns show what a table holds. */
const BODY_ROWS = 30;
const BODY_COLUMNS = 200;
const YEAR = /^\s*(19|20)\d\d\s*$/;

const filledCells = ({ cells }: SampleRecord) => cells.filter((cell) => cell.trim() !== '').length;

/** The columns whose values are mostly numbers, dates or the like, each with its family. */
function typedColumns(body: readonly SampleRecord[], width: number): { column: number; family: number }[] {
  return Array.from({ length: Math.min(width, BODY_COLUMNS) }, (_, column) => {
    const families = body
      .map(({ cells }) => familyOfCell(cells[column]))
      .filter((family) => family !== NOTHING);
    return { column, family: commonest(families) };
  }).filter(({ family }) => family !== WORDS);
}

/** As in `0,1,2`, which pandas writes for columns that have no names. */
function isCounting({ cells }: SampleRecord): boolean {
  const names = cells[0] === '' ? cells.slice(1) : cells;
  return names.length > 2 && names.every((name, at) => name === String(at));
}

/** The table's first record, and whether that names the columns or is already data. */
export function findHeader(records: readonly SampleRecord[]): { first: SampleRecord; isHeader: boolean } {
  const body = records.slice(Math.floor(records.length / 2)).slice(-BODY_ROWS);
  const width = commonest(body.map(({ extent }) => extent));
  const typed = records.length > 1 ? typedColumns(body, width) : [];

  const looksLikeData = (record: SampleRecord) => {
    const cells = typed.map((column) => ({ ...column, own: familyOfCell(record.cells[column.column]) }));
    const alike = cells.filter(({ family, own }) => own === family);
    const words = cells.filter(({ own }) => own === WORDS);
    // Years are common names for columns of other numbers.
    const isName = ({ column }: { column: number }) =>
      YEAR.test(record.cells[column]) && !body.every((other) => YEAR.test(other.cells[column] ?? ''));
    return record.extent * 2 > width && words.length === 0 && !alike.every(isName) && !isCounting(record);
  };
  const isWide = (record: SampleRecord) => record.extent > 1 || width === 1;
  const isFull = (record: SampleRecord) => filledCells(record) * 2 > width;

  const top = records.slice(0, MOST_TITLES);
  const firstData = top.findIndex(looksLikeData);
  if (firstData < 0) {
    const spanning = top.filter((record) => isWide(record) && record.cells.length >= width);
    const isFirstRow = spanning[0] === top[0] && top[0].extent >= width;
    return { first: isFirstRow ? top[0] : (spanning.find(isFull) ?? top[0]), isHeader: true };
  }
  const above = top.slice(0, firstData);
  const widest = Math.min(width, Math.max(...above.map(({ extent }) => extent)));
  const spanning = above.filter((record) => isWide(record) && record.extent >= widest);
  const header = spanning.find(isFull) ?? spanning.at(-1);
  return { first: header ?? top[firstData], isHeader: header !== undefined };
}

export interface ColumnName {
  /** By the rules alone. */
  readonly original: string;
  readonly name: string;
  /** Whether the file names it. One that has neither name nor value is no field. */
  readonly named: boolean;
}

/** Trimmed headers. An empty one is `column_N`, and a repeated one gets the first suffix that no other has. */
export function nameColumns(
  cells: readonly string[],
  rename: Readonly<Record<string, string>> = {},
): ColumnName[] {
  const headers = cells.map((cell) => cell.trim());
  const taken = new Set(headers);
  const given = new Set<string>();
  const suffixes = new Map<string, number>();
  const columns = headers.map((header, at) => {
    const stem = header || `column_${at + 1}`;
    let original = stem;
    while (given.has(original) || (original !== header && taken.has(original))) {
      suffixes.set(stem, (suffixes.get(stem) ?? 1) + 1);
      original = `${stem}_${suffixes.get(stem)}`;
    }
    given.add(original);
    return { original, name: getOwn(rename, original) ?? original, named: header !== '' };
  });
  const twice = Map.groupBy(columns, ({ name }) => name)
    .values()
    .find((same) => same.length > 1);
  if (twice) throw badRequest(`two columns would both be named [${twice[0].name}]`, ['options', 'rename']);
  return columns;
}
