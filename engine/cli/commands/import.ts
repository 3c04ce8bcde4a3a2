import { addAbortSignal } from 'node:stream';
import { Command, InvalidArgumentError, Option } from 'commander';
import { followImport } from '../../protocol/import-events.ts';
import type { FileHandle, ImportOptions, ImportReport } from '../../protocol/imports.ts';
import { summarize, warnings } from '../import-report.ts';
import { readJson } from '../input.ts';
import { wholeNumber } from '../numbers.ts';
import { withSession, type Session, type SessionOptions } from '../session.ts';
import { count, startProgressBar } from '../terminal.ts';

interface Flags extends SessionOptions, Omit<ImportOptions, 'mapping'> {
  readonly index: string;
  readonly mapping?: string;
  readonly append?: boolean;
  readonly replace?: boolean;
}

const SEPARATORS = new Map(Object.entries({ comma: ',', semicolon: ';', tab: '\t', '\\t': '\t', pipe: '|' }));

export const importCommand = new Command('import')
  .summary('import files into an index')
  .description('Import CSV, JSON or Parquet files. How to read them is worked out, unless a flag says.')
  .argument('<file...>', 'the files, which may be compressed with gzip or zstd; - is standard input')
  .requiredOption('--index <name>', 'the index to import into')
  .addOption(new Option('--append', 'add to an index that exists').conflicts('replace'))
  .option('--replace', 'replace the documents of an index that exists')
  .option('--mapping <file>', 'a file that holds {"properties": ...}; other fields are inferred')
  .addOption(new Option('--format <format>', 'what the files hold').choices(['csv', 'json', 'parquet']))
  .option('--encoding <label>', 'such as windows-1252, shift_jis or gbk (default: utf-8)')
  .option(
    '--separator <character>',
    'between CSV columns: a character, or comma, semicolon, tab or pipe',
    (text) => SEPARATORS.get(text) ?? text,
  )
  .option('--header-line <line>', 'the line that names the columns, from 1; 0 for none', wholeNumber(0))
  .addOption(new Option('--decimal-mark <mark>', 'as in 1.5 or 1,5').choices(['.', ',']))
  .addOption(new Option('--date-order <order>', 'day first or month first').choices(['dmy', 'mdy']))
  .option('--time-zone <zone>', 'the zone of dates that name none, such as Europe/Paris (default: UTC)')
  .option('--drop-totals', 'leave out a last row that holds the totals of the others')
  .option('--place <lat,lon>', 'two columns that also become the geo_point [geo_location]', parsePlace)
  .option('--rename <old=new>', 'give a column another name; may be repeated', addRename)
  .addHelpText('after', '\nExample:\n  aggscope import sales.csv --index sales --date-order dmy')
  .action(importFiles);

function parsePlace(text: string): ImportOptions['place'] {
  const [latitude, longitude, ...others] = text.split(',');
  if (!longitude || others.length > 0) throw new InvalidArgumentError('It must read LATITUDE,LONGITUDE.');
  return { latitude, longitude };
}

function addRename(text: string, earlier?: Record<string, string>): Record<string, string> {
  const at = text.lastIndexOf('=');
  if (at < 0 || at === text.length - 1) throw new InvalidArgumentError('It must read OLD=NEW.');
  return { ...earlier, [text.slice(0, at)]: text.slice(at + 1) };
}

async function importFiles(paths: string[], flags: Flags): Promise<void> {
  const { dataDir, index, append, replace, mapping, ...reading } = flags;
  const { stringifyJson } = await import('../../protocol/json.ts');
  const options = { ...reading, mapping: mapping === undefined ? undefined : await readJson(mapping) };
  const mode = append ? 'append' : replace ? 'replace' : 'create';
  await withSession({ dataDir, first: 'import' }, async (session) => {
    const files = [];
    for (const path of paths) files.push((await register(session, path)).handle);
    const events = await session.send(
      'POST',
      '/_app/imports',
      stringifyJson({ files, index, mode, options }),
    );
    const report = await follow(events);
    for (const line of warnings(report)) console.error(line);
    console.log(summarize(report, index));
  });
}

async function register({ engine, send, interrupted }: Session, path: string): Promise<FileHandle> {
  if (path !== '-') return engine.registerFile(path);
  const response = await send('POST', '/_app/files?name=stdin', addAbortSignal(interrupted, process.stdin));
  return (await response.json()) as FileHandle;
}

async function follow(events: Response): Promise<ImportReport> {
  const bar = await startProgressBar();
  try {
    return await followImport(events, ({ bytes, totalBytes, rows }) =>
      bar.update(bytes, totalBytes, count(rows, 'row')),
    );
  } finally {
    bar.stop();
  }
}
