import { joined } from '../../columns/runs.ts';
import type { ImportOptions } from '../../protocol/imports.ts';
import type { Input, Ledger } from './ledger.ts';
import { totalsRow } from './totals.ts';

function withoutTotals(ledger: Ledger, input: Input): Input {
  const totals = input.totalsLine === undefined ? totalsRow(ledger, input) : undefined;
  return totals ? { ...input, text: { ...input.text, bytes: totals.start }, totalsLine: totals.line } : input;
}

function hasRepeatedId({ idHashes }: Ledger): boolean {
  const hashes = joined(idHashes).sort();
  return hashes.some((hash, at) => hash === hashes[at + 1]);
}

/** The input with ids generated for its documents, in place of any that it gives them. */
export function withoutIds(input: Input, reason: string): Input {
  const { text, layout } = input;
  if (layout.format !== 'json' || !layout.keepsIds) return input;
  const note = `${text.name}: the documents got new ids, since ${reason}.`;
  return { ...input, layout: { ...layout, keepsIds: false, notes: [...layout.notes, note] } };
}

/** The inputs to start again with, if the whole of them has shown that they must be read otherwise. */
export function revisedInputs(ledger: Ledger, { dropTotals }: ImportOptions): Input[] | undefined {
  let inputs = ledger.inputs.map((input) => (dropTotals ? withoutTotals(ledger, input) : input));
  if (hasRepeatedId(ledger)) inputs = inputs.map((input) => withoutIds(input, 'some [_id] comes twice'));
  return inputs.some((input, at) => input !== ledger.inputs[at]) ? inputs : undefined;
}
