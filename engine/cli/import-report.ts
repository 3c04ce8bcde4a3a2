import { mappingThatKeeps, type ImportReport, type WidenedColumn } from '../protocol/imports.ts';
import { count, grouped, printable } from './terminal.ts';

export function summarize({ read, loaded, skipped }: ImportReport, index: string): string {
  const accounts = `${grouped(read)} read, ${grouped(skipped)} skipped`;
  return `Imported ${count(loaded, 'row')} into ${index} (${accounts}).`;
}

/** Everything in a report that is worth a look, as lines for a terminal. */
export function warnings({ skipped, skippedLines, widened, notes }: ImportReport): string[] {
  const unlisted = skipped - skippedLines.length;
  return [
    ...skippedLines.map(({ file, line, reason }) => `${file}, line ${line}: skipped: ${reason}`),
    ...(unlisted > 0 ? [`... and ${count(unlisted, 'more skipped line')}`] : []),
    ...widened.flatMap(explainWidening),
    ...notes,
  ].map(printable);
}

function explainWidening(column: WidenedColumn): string[] {
  const { field, from, value, file, line } = column;
  return [
    `${file}, line ${line}: [${field}] became text because of the value ${JSON.stringify(value)}.`,
    `  To import it as ${from} anyway, without the values that do not fit, give --mapping a file that holds`,
    `  ${JSON.stringify(mappingThatKeeps(column))}`,
  ];
}
