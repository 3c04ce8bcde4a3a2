import { isContainer, typeOf, type Outline } from '../../mapping/outline.ts';
import {
  PLACE_FIELD,
  type ImportOptions,
  type ImportReport,
  type WidenedColumn,
} from '../../protocol/imports.ts';
import { holdsQuotedDecimals, isTyped } from '../fields/findings.ts';
import { FAMILIES, typeFor } from '../values/readings.ts';
import { findDoubts } from './doubts.ts';
import type { Ledger, LedgerField } from './ledger.ts';
import { totalsRow } from './totals.ts';

/** The value that made strings of a field whose values are mostly of another type. */
function wideningOf(name: string, field: LedgerField): WidenedColumn[] {
  const most = Math.max(...field.fitted);
  if (isTyped(field) || most === 0 || most * 2 < field.probed) return [];
  const family = FAMILIES[field.fitted.indexOf(most)];
  const culprit = field.narrowings.findIndex(({ readings }) => (readings & family) === 0);
  if (culprit < 0) return [];
  const { value, file, line } = field.narrowings[culprit];
  // The values after it were not read as numbers, and may have fractions.
  const from = typeFor(family) === 'long' ? 'double' : typeFor(family);
  return [{ field: name, from, value, file, line }];
}

function* fieldNotes(ledger: Ledger, { rename = {}, place }: ImportOptions): Generator<string> {
  for (const [name, field] of ledger.fields) {
    if (field.ignored > 0)
      yield `[${name}]: ${field.ignored.toLocaleString('en')} of its values did not fit, and are kept only in _source.`;
    if (holdsQuotedDecimals(field)) {
      yield `[${name}] holds decimals in quotes, so it is a field of strings; map it as double to add them up.`;
    }
    if (field.unit && isTyped(field))
      yield `[${name}]: the sign ${field.unit.sign} was left off its numbers, as in [${field.unit.value}].`;
  }
  if (place && !ledger.fields.has(PLACE_FIELD)) {
    yield `No row has numbers in both [${place.latitude}] and [${place.longitude}], so none has a place.`;
  }
  const originals = new Set(ledger.fields.values().map(({ original }) => original));
  const isThere = (name: string) =>
    originals.has(name) || originals.values().some((original) => original.startsWith(`${name}.`));
  for (const name of Object.keys(rename)) if (!isThere(name)) yield `There is no column [${name}] to rename.`;
}

function* totalsNotes(ledger: Ledger): Generator<string> {
  for (const input of ledger.inputs) {
    const row = totalsRow(ledger, input);
    if (row)
      yield `${input.text.name}, line ${row.line}: this last row holds the totals of the others, so it doubles every sum; leave it out in the preview, or with --drop-totals.`;
  }
}

/** How the fields of a replaced index differ from those of its successor. */
export function describeChanges(before: Outline, after: Outline): string[] {
  const [old, now] = [before, after].map(
    ({ fields }) =>
      new Map(
        fields.filter(([, field]) => !isContainer(field)).map(([name, field]) => [name, typeOf(field)]),
      ),
  );
  const list = (words: string, items: string[]) =>
    items.length > 0 ? [`${words}: ${items.join(', ')}.`] : [];
  const retyped = [...now].filter(([name, type]) => (old.get(name) ?? type) !== type);
  return [
    ...list(
      'New fields',
      [...now.keys()].filter((name) => !old.has(name)).map((name) => `[${name}]`),
    ),
    ...list(
      'Fields that are gone',
      [...old.keys()].filter((name) => !now.has(name)).map((name) => `[${name}]`),
    ),
    ...list(
      'Fields whose type changed',
      retyped.map(([name, type]) => `[${name}] from ${old.get(name)} to ${type}`),
    ),
  ];
}

export function makeReport(ledger: Ledger, options: ImportOptions, notes: readonly string[]): ImportReport {
  const { inputs, loaded } = ledger;
  const totals = inputs.flatMap(({ text, totalsLine: line }) =>
    line ? [{ file: text.name, line, reason: 'it holds the totals of the other rows' }] : [],
  );
  const [skipped, skippedLines] = [ledger.skipped + totals.length, [...ledger.skippedLines, ...totals]];
  return {
    files: inputs.map(({ text }) => text.name),
    read: loaded + skipped,
    loaded,
    skipped,
    skippedLines,
    widened: [...ledger.fields].flatMap(([name, field]) => wideningOf(name, field)),
    notes: [
      ...inputs.flatMap(({ layout }) => layout.notes),
      ...findDoubts(ledger).notes,
      ...fieldNotes(ledger, options),
      ...(options.dropTotals ? [] : totalsNotes(ledger)),
      ...notes,
    ],
  };
}
