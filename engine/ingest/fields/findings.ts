import {
  DATES,
  DAY_FIRST,
  FAMILIES,
  isTwofold,
  MONTH_FIRST,
  NUMBERS,
  typeFor,
  WITH_COMMA,
  WITH_POINT,
} from '../values/readings.ts';

/** A value and its place, to show to the user. A chunk counts lines from its own start. */
export interface Sighting {
  readonly value: string;
  readonly file: string;
  readonly line: number;
}

/** What is known of a field's type. */
export interface Verdict {
  readings: number;
  /** Whether some value demands them. Null markers, and numbers in JSON strings, only tolerate them. */
  anchored: boolean;
}

/** What a run of values shows about their field. */
export interface Findings extends Verdict {
  /** Each value that ruled readings out, with those that it left. */
  readonly narrowings: (Sighting & Pick<Verdict, 'readings'>)[];
  /** The first value that reads in two ways. */
  twofold?: Sighting;
  /** The first value with a currency or a percent sign. */
  unit?: Sighting & { readonly sign: string };
  /** Whether some date is finer than a millisecond. */
  nanos: boolean;
  /** Whether a fraction came to a `long` that may widen. */
  fractional: boolean;
  /** Patterns that dates in `_source` follow and the default format lacks: day first, and month first. */
  readonly patterns: Map<string, string>;
  /** Of the first few values: how many there were, how many were prose, and how many fitted each of `FAMILIES`. */
  probed: number;
  prose: number;
  readonly fitted: number[];
  /** Whether it had any value. */
  filled: boolean;
  sum: number;
  /** How many values `ignore_malformed` left out. */
  ignored: number;
}

/** This many values tell what a field is like. */
export const PROBES = 100;

export function newFindings(
  { readings, anchored }: Verdict,
  narrowings: Findings['narrowings'] = [],
): Findings {
  const profile = { probed: 0, prose: 0, fitted: FAMILIES.map(() => 0), filled: false };
  const sightings = { narrowings, twofold: undefined, unit: undefined };
  return {
    readings,
    anchored,
    ...sightings,
    nanos: false,
    fractional: false,
    patterns: new Map(),
    ...profile,
    sum: 0,
    ignored: 0,
  };
}

export function narrow(findings: Findings, readings: number, sighting: Sighting): void {
  if ((findings.readings & readings) === findings.readings) return;
  findings.readings &= readings;
  findings.narrowings.push({ ...sighting, readings: findings.readings });
}

/** Amounts in different units cannot be added up, so they make a field of strings. */
export function noteUnit(findings: Findings, unit: NonNullable<Findings['unit']>): void {
  findings.unit ??= unit;
  if (findings.unit.sign !== unit.sign) narrow(findings, 0, unit);
}

/** Adds the findings of a later chunk, which starts after `linesBefore` lines of its file. */
export function absorb(findings: Findings, later: Findings, linesBefore: number): void {
  const placed = <Seen extends Sighting>(seen: Seen) => ({ ...seen, line: seen.line + linesBefore });
  for (const narrowing of later.narrowings) narrow(findings, narrowing.readings, placed(narrowing));
  if (later.unit) noteUnit(findings, placed(later.unit));
  findings.twofold ??= later.twofold && placed(later.twofold);
  findings.anchored ||= later.anchored;
  findings.nanos ||= later.nanos;
  findings.fractional ||= later.fractional;
  findings.filled ||= later.filled;
  findings.sum += later.sum;
  findings.ignored += later.ignored;
  for (const [dayFirst, monthFirst] of later.patterns) findings.patterns.set(dayFirst, monthFirst);
  if (findings.probed >= PROBES) return;
  findings.probed += later.probed;
  findings.prose += later.prose;
  for (const family of FAMILIES.keys()) findings.fitted[family] += later.fitted[family];
}

export const isTyped = ({ readings, anchored }: Verdict) => anchored && readings !== 0;

/** Quoted integers are mostly codes, but quoted decimals are mostly meant as numbers. */
export const holdsQuotedDecimals = ({ readings, anchored }: Verdict) =>
  !anchored && typeFor(readings) === 'double';

/** The decimal mark or the date order in which a field's values are read. */
export function wayOf(readings: number, preferred: number): number {
  const open = isTwofold(readings) ? preferred & (readings & DATES ? DATES : NUMBERS) : readings;
  return [WITH_POINT, WITH_COMMA, DAY_FIRST, MONTH_FIRST].find((way) => way & open) ?? 0;
}

/** `1.250` is a `double` or a `long`, as its way decides. */
export const typeOfValues = (readings: number, preferred: number) =>
  typeFor(readings & wayOf(readings, preferred) || readings);

/** How a chunk has stored an inferred field's values. Beside these bits stand the readings that it assumed. */
export const AS_STRINGS = 1 << 10;
export const AS_TYPED = 1 << 11;
export const AS_PAIRS = 1 << 12;

/** Whether values that were stored so must be read again, now that this much is known. */
export function isStale(storage: number, verdict: Verdict, preferred: number): boolean {
  if (!isTyped(verdict)) return (storage & ~AS_STRINGS) !== 0;
  const pairs = typeOfValues(verdict.readings, preferred) === 'double' ? 0 : AS_PAIRS;
  return (storage & ~(AS_TYPED | pairs | wayOf(verdict.readings, preferred))) !== 0;
}
