import { badRequest } from './errors.ts';
import { didYouMean } from './suggestions.ts';

/** One part of a path such as `sales['hat']>stats.min`: an aggregation, and perhaps a bucket's key or a metric. */
export interface PathStep {
  readonly name: string;
  readonly key: string | undefined;
}

/** Splits a path at each `>` that is not between brackets. */
export const splitPath = (path: string): string[] => path.split(/>(?![^[]*\])/).map((part) => part.trim());

/** Reads one part of a path. A name may itself hold dots, so the longest of `names` that fits is taken. */
export function readStep(part: string, names: readonly string[]): PathStep {
  const [, head, bracketed] = /^([^[]*)(?:\[(.*)\])?$/s.exec(part) ?? [part, part];
  const fits = names.filter(
    (name) => head === name || (bracketed === undefined && head.startsWith(`${name}.`)),
  );
  if (fits.length === 0) throw badRequest(`no aggregation here is named [${head}]${didYouMean(head, names)}`);
  const name = fits.reduce((a, b) => (b.length > a.length ? b : a));
  const key =
    bracketed?.replace(/^(['"])(.*)\1$/s, '$2') ?? (head === name ? undefined : head.slice(name.length + 1));
  return { name, key };
}
