import { extname } from 'node:path';
import { Command, Option } from 'commander';
import { NUMBER_FORMATS } from '../../charts/format/numbers.ts';
import { CHART_TYPES, PICTURE_LIMITS, STACKINGS } from '../../charts/settings.ts';
import { readJson } from '../input.ts';
import { wholeNumber } from '../numbers.ts';
import type { PictureFlags } from '../picture.ts';
import { withSession, type SessionOptions } from '../session.ts';

const length = wholeNumber(PICTURE_LIMITS.least, PICTURE_LIMITS.most);
const choice = (flags: string, description: string, choices: object) =>
  new Option(flags, description).choices(Object.keys(choices));

export const chartCommand = new Command('chart')
  .summary('draw the answer to a search request')
  .description('Draw the answer to a search request as a PNG or SVG file, with no window.')
  .argument('<index>', 'the index to search')
  .argument('<request>', 'a file that holds the request, or - for standard input')
  .requiredOption('--out <file>', 'the picture to write, ending in .png or .svg')
  .option('--width <pixels>', 'its width', length, 960)
  .option('--height <pixels>', 'its height (default: what the charts need)', length)
  .option('--scale <factor>', 'how many times to enlarge a PNG', wholeNumber(1, PICTURE_LIMITS.scale), 2)
  .option('--dark', 'draw on a dark background')
  .option('--only <name>', "draw one aggregation's chart, named as in per_day>service")
  .addOption(choice('--type <type>', 'how to draw it (default: the best fit)', CHART_TYPES))
  .addOption(choice('--stacking <stacking>', 'how series share a bucket', STACKINGS))
  .option('--measures <names...>', 'the values to draw, such as _count or price.max')
  .option('--title <text>', 'its title')
  .option('--key-title <text>', 'the name of the axis of buckets')
  .option('--value-title <text>', 'the name of the axis of values')
  .option('--log', 'use a logarithmic scale')
  .addOption(choice('--number-format <format>', 'how values are written', NUMBER_FORMATS))
  .option('--other', 'draw the terms that a list left out, even where they dwarf the rest')
  .option('--no-other', 'never draw them')
  .addHelpText('after', '\nExample:\n  aggscope chart sales by-make.json --out by-make.png --type pie')
  .action(chart);

async function chart(
  index: string,
  path: string,
  flags: SessionOptions & PictureFlags & { out: string },
): Promise<void> {
  const format = extname(flags.out).slice(1).toLowerCase();
  if (format !== 'png' && format !== 'svg') throw new Error(`--out [${flags.out}] must end in .png or .svg`);
  const { answerOf, requestIn } = await import('../answer.ts');
  const request = requestIn(await readJson(path));
  await withSession(flags, async (session) => {
    const [answer, { pictureOf }, { writeWhole }] = await Promise.all([
      answerOf(session, index, request),
      import('../picture.ts'),
      import('../../api/write-whole.ts'),
    ]);
    await writeWhole(flags.out, await pictureOf(answer, index, format, flags));
  });
}
