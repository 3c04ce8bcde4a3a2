import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { warnings } from '../../../engine/cli/import-report.ts';
import { useImporter } from './importer.ts';

const FOLDER = join(import.meta.dirname, 'fixtures');
const OPTIONS = { '--date-order': 'dateOrder', '--encoding': 'encoding' };

const cases = readdirSync(FOLDER, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => ({ name, ...JSON.parse(readFileSync(join(FOLDER, name, 'case.json'), 'utf8')) }));

const { run, search } = useImporter();

/** The parts of `actual` that `expected` names, with each number that is near enough made the expected one. */
function seenAs(expected, actual) {
  if (typeof actual === 'bigint' || (typeof expected === 'string' && typeof actual === 'number'))
    return String(actual);
  if (typeof expected === 'number')
    return Math.abs(actual - expected) <= 1e-13 * Math.abs(expected) ? expected : actual;
  if (typeof expected !== 'object' || !expected || !actual) return actual;
  if (Array.isArray(expected)) return actual.map((item, at) => seenAs(expected[at], item));
  return Object.fromEntries(
    Object.entries(expected).map(([key, value]) => [key, seenAs(value, actual[key])]),
  );
}

test.for(cases.map((one) => [one.name, one.about, one]))('%s: %s', async ([, , one]) => {
  const { name, file, generate, flags = [], request, expect: expected, refuse, warn = '' } = one;
  const content =
    generate?.map(({ text, times }) => text.repeat(times)).join('') ?? readFileSync(join(FOLDER, name, file));
  const options = flags.length > 0 ? { [OPTIONS[flags[0]]]: flags[1] } : {};
  const outcome = await run(content, { name: file, ...options }).catch((error) => ({
    refusal: error.message,
  }));

  const refused = 'refusal' in outcome;
  const said = refused ? outcome.refusal : warnings(outcome.report).join('\n');
  expect(said).toMatch(new RegExp(refused ? (refuse ?? '^$') : warn, 'is'));
  const answer = refused ? undefined : seenAs(expected, await search(outcome.index, request));
  expect(answer).toEqual(refused ? undefined : (expected ?? 'a refusal'));
});
