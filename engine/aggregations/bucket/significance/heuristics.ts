import { z } from 'zod';
import { badRequest } from '../../../protocol/errors.ts';
import { flag, integer } from '../../../protocol/options.ts';
import { compileScript, scriptOption } from '../../../script/compile.ts';
import { advanced } from '../../../values/open.ts';
import type { AggregationNode } from '../../framework/kind.ts';

/** Scores a term that `count` of the foreground's `size` documents have, and `usual` of the background's `total`. */
export type Heuristic = (count: number, size: number, usual: number, total: number) => number;

export function heuristicOptions() {
  const superset = {
    background_is_superset: flag().default(true).describe('Whether the background holds the foreground.'),
  };
  const signed = {
    ...superset,
    include_negatives: flag().default(false).describe('Scores unusually rare terms too.'),
  };
  const option = <Shape extends z.ZodRawShape>(shape: Shape, description: string) =>
    z
      .strictObject(shape)
      .optional()
      .meta({ description, ...advanced });
  return {
    jlh: option({}, 'Scores by the absolute times the relative change in frequency. The default.'),
    mutual_information: option(signed, 'Scores by mutual information.'),
    chi_square: option(signed, 'Scores by chi square.'),
    gnd: option(superset, 'Scores by the Google normalised distance.'),
    percentage: option({}, 'Scores by the foreground’s share of the term’s documents.'),
    p_value: option(
      {
        ...superset,
        normalize_above: integer().default(0).describe('Scales larger sets down to this size.'),
      },
      'Scores by the negative logarithm of the chance of so high a frequency.',
    ),
    script_heuristic: option(
      { script: scriptOption() },
      'Scores by a script of `params._subset_freq` and its like.',
    ),
  };
}

type HeuristicOptions = z.output<z.ZodObject<ReturnType<typeof heuristicOptions>>>;

/** Documents by whether they are in the foreground, and whether they have the term. */
type TableScore = (inWith: number, inWithout: number, outWith: number, outWithout: number) => number;

function fromTable(
  score: TableScore,
  options: { background_is_superset: boolean; include_negatives?: boolean },
): Heuristic {
  const { background_is_superset: isSuperset, include_negatives: negatives = true } = options;
  return (count, size, usual, total) => {
    const [outWith, outside] = isSuperset ? [usual - count, total - size] : [usual, total];
    if (outWith < 0 || outside < 0) {
      throw badRequest(
        'the background does not hold the whole foreground; set [background_is_superset] to false',
      );
    }
    if (!negatives && count / size < outWith / outside) return 0;
    return score(count, size - count, outWith, outside - outWith);
  };
}

const jlh: Heuristic = (count, size, usual, total) => {
  // A filtered background may lack the term altogether.
  const [share, usualShare] = [count / size, Math.max(usual, 1) / total];
  return share > usualShare ? (share - usualShare) * (share / usualShare) : 0;
};

/** In nats. */
const information: TableScore = (a, b, c, d) => {
  const all = a + b + c + d;
  const cell = (both: number, row: number, column: number) =>
    both === 0 ? 0 : Math.abs(both / all) * Math.log(Math.abs((all * both) / (row * column)));
  return cell(d, b + d, c + d) + cell(b, b + d, a + b) + cell(c, a + c, c + d) + cell(a, a + c, a + b);
};

const chiSquare: TableScore = (a, b, c, d) =>
  ((a + b + c + d) * (a * d - b * c) ** 2) / ((a + b) * (a + c) * (b + d) * (c + d));

const nearness: TableScore = (a, b, c, d) => {
  if (b === 0 && c === 0) return 1;
  const sizes = [Math.log(a + b), Math.log(a + c)];
  return Math.exp(-(Math.max(...sizes) - Math.log(a)) / (Math.log(a + b + c + d) - Math.min(...sizes)));
};

/** The logarithm of the complementary error function, for `x` from 0 up: by a series, or a continued fraction. */
function logErfc(x: number): number {
  if (x < 2) {
    let sum = 0;
    for (let n = 0, term = x; n < 60; n++, term *= (2 * x * x) / (2 * n + 1)) sum += term;
    return Math.log1p((-2 / Math.sqrt(Math.PI)) * Math.exp(-x * x) * sum);
  }
  let tail = x;
  for (let n = 120; n > 0; n--) tail = x + n / 2 / tail;
  return -x * x - Math.log(tail * Math.sqrt(Math.PI));
}

/** Elasticsearch stops at the least normal double. */
const MOST_SURPRISE = 1022 * Math.LN2;

/** A likelihood-ratio test of the two shares. As in Elasticsearch, a rise of under about 5% counts as none. */
const surprise =
  (most: number): TableScore =>
  (a, b, c, d) => {
    if (a * (c + d) <= (a + b) * c) return 0;
    const shrink = (part: number, whole: number) =>
      most > 0 && whole > most ? [Math.trunc(part * (most / whole)), most] : [part, whole];
    const [[count, size], [given, outside]] = [shrink(a, a + b), shrink(c, c + d)];
    const usual = Math.trunc(
      Math.min(given + Math.max(0.05 * given + 0.5, 1), (count / size) * outside) + 0.5,
    );
    const logRatio = (size + outside) * information(count, size - count, usual, outside - usual);
    return Math.min(MOST_SURPRISE, -logErfc(Math.sqrt(Math.max(logRatio, 0))));
  };

export function heuristicOf(options: HeuristicOptions, { path }: AggregationNode): Heuristic {
  const { mutual_information, chi_square, gnd, percentage, p_value, script_heuristic } = options;
  const given = [options.jlh, mutual_information, chi_square, gnd, percentage, p_value, script_heuristic];
  if (given.filter(Boolean).length > 1) throw badRequest('only one significance heuristic may be given');
  if (mutual_information)
    return fromTable((...table) => information(...table) / Math.LN2, mutual_information);
  if (chi_square) return fromTable(chiSquare, chi_square);
  if (gnd) return fromTable(nearness, gnd);
  if (p_value) return fromTable(surprise(p_value.normalize_above), p_value);
  if (percentage) return (count, _, usual) => (usual > 0 ? count / usual : 0);
  if (!script_heuristic) return jlh;
  const script = compileScript(script_heuristic.script, 'script_heuristic', [
    ...path,
    'script_heuristic',
    'script',
  ]);
  const run = script.bind();
  return (_subset_freq, _subset_size, _superset_freq, _superset_size) =>
    run(script.paramsWith({ _subset_freq, _subset_size, _superset_freq, _superset_size }, 'long'));
}
