import { InvalidArgumentError } from 'commander';

/** Reads an option's whole number. */
export const wholeNumber =
  (least: number, most = Number.MAX_SAFE_INTEGER) =>
  (text: string) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };

/** Reads `30`, `30s`, `500ms` or `2m`. */
export function seconds(text: string): number {
  const [, amount, unit = 's'] = /^(\d+(?:\.\d+)?)(ms|s|m|h)?$/.exec(text) ?? [];
  if (!amount) throw new InvalidArgumentError('It must be a time such as 30s or 2m.');
  return Number(amount) * ({ ms: 0.001, m: 60, h: 3600 }[unit] ?? 1);
}
