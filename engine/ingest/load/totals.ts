import { UTC } from '../../mapping/dates/zone.ts';
import { sampleRecords } from '../csv/sample.ts';
import { isTyped } from '../fields/findings.ts';
import type { LastRow } from '../file/records.ts';
import { withWindow } from '../file/window.ts';
import { NUMBERS } from '../values/readings.ts';
import { ValueReader } from '../values/value-reader.ts';
import type { Input, Ledger } from './ledger.ts';

const LABEL =
  /\b(totals?|totale|totaal|totalt|sum|summe|suma|somme|gesamt\w*|razem)\b|合計|合计|总计|итого|всего/iu;
/** A spreadsheet adds up what it holds, and saves what it shows, which is rounded. */
const ROUNDING = 0.002;
const TAIL_BYTES = 16 * 1024;

const looksLabelled = ({ cells }: LastRow) => cells.some((cell) => cell.length < 40 && LABEL.test(cell));

/** The input's last row, if its numbers are the sums of those above it. */
export function totalsRow(ledger: Ledger, { layout }: Input): LastRow | undefined {
  const entries = ledger.entries.filter(({ chunk }) => chunk.layout === layout);
  const last = entries.findLast(({ lastRow }) => lastRow)?.lastRow;
  const rows = entries.reduce((sum, entry) => sum + entry.rows, 0);
  if (!last || layout.format !== 'csv' || rows < 3) return undefined;
  const values = new ValueReader(UTC, ledger.knowledge.preferred);
  const errors = layout.columns.flatMap(({ name }, column) => {
    const field = ledger.fields.get(name);
    const bytes = Buffer.from(last.cells[column] ?? '');
    if (
      !field ||
      !isTyped(field) ||
      !values.read(bytes, 0, bytes.length, field.readings & NUMBERS) ||
      values.value === 0
    )
      return [];
    const sum = entries.reduce((total, { fields }) => total + (fields.get(name)?.sum ?? 0), 0);
    return [Math.abs(sum / values.value - 2)];
  });
  if (looksLabelled(last)) return errors.some((error) => error < ROUNDING) ? last : undefined;
  const hasGap = layout.columns.some(
    ({ named }, column) => named && (last.cells[column] ?? '').trim() === '',
  );
  return hasGap && rows > 3 && errors.filter((error) => error < 1e-9).length * 2 > errors.length
    ? last
    : undefined;
}

/** Whether the last row calls itself a total, which is all that can be told without reading every row. */
export function endsInLabel({ text, layout }: Input): boolean {
  if (layout.format !== 'csv') return false;
  const tail = withWindow(text, (window) => {
    const start = window.lineStartFrom(Math.max(1, text.bytes - TAIL_BYTES));
    return sampleRecords(window, layout.dialect, start, 1, Infinity);
  });
  return tail.length > 1 && tail.findIndex(looksLabelled) === tail.length - 1;
}
