import type { Preview } from '../../protocol/imports.ts';
import { isTyped } from '../fields/findings.ts';
import { DATES, isTwofold, NUMBERS, WITH_POINT } from '../values/readings.ts';
import { isDotted, type Ledger } from './ledger.ts';

export interface Doubts {
  /** What only the user can settle. */
  readonly questions: Preview['questions'];
  /** What was settled by the other columns or by custom. */
  readonly notes: readonly string[];
}

/** Finds the fields whose every value reads in two ways. */
export function findDoubts(ledger: Ledger): Doubts {
  const { layout } = ledger.inputs[0];
  const separator = layout.format === 'csv' ? String.fromCharCode(layout.dialect.separator) : '';
  const { preferred } = ledger.knowledge;
  const shown = { mark: ledger.shownWay(NUMBERS), order: ledger.shownWay(DATES) };
  const questions = new Map<'dateOrder' | 'decimalMark', string>();
  const notes: string[] = [];
  for (const [name, field] of ledger.fields) {
    if (!field.twofold || !isTyped(field) || !isTwofold(field.readings)) continue;
    const { value, file, line } = field.twofold;
    const place = `${file}, line ${line}: [${value}] in [${name}]`;
    if (field.readings & DATES) {
      if (shown.order !== 0 || isDotted(value) || questions.has('dateOrder')) continue;
      questions.set(
        'dateOrder',
        `${place} is ambiguous: no date shows whether the day or the month comes first`,
      );
    } else if (shown.mark === 0 && (separator === ';' || (separator !== ',' && value.includes(',')))) {
      if (questions.has('decimalMark')) continue;
      questions.set(
        'decimalMark',
        `${place} is ambiguous: no number shows whether that is a decimal mark or a thousands separator`,
      );
    } else if (value.includes(preferred & WITH_POINT ? ',' : '.')) {
      notes.push(
        `${place} was read as having a thousands separator; --decimal-mark chooses the other reading.`,
      );
    }
  }
  return { questions: [...questions].map(([option, message]) => ({ option, message })), notes };
}

/** How to answer each question on the command line. */
export const FLAGS: Record<string, string> = {
  dateOrder: '--date-order dmy or --date-order mdy',
  decimalMark: '--decimal-mark . or --decimal-mark ,',
};
