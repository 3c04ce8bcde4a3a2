import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { defaultDataDir } from '../api/data-dir.ts';
import { benchCommand } from './commands/bench.ts';
import { chartCommand } from './commands/chart.ts';
import { importCommand } from './commands/import.ts';
import { openCommand } from './commands/open.ts';
import { pushCommand } from './commands/push.ts';
import { searchCommand } from './commands/search.ts';
import { serveCommand } from './commands/serve.ts';
import { printable } from './terminal.ts';

/** Every start loads each of these files, so they import what is heavy only once they run. */
const COMMANDS = [
  openCommand,
  importCommand,
  searchCommand,
  chartCommand,
  serveCommand,
  pushCommand,
  benchCommand,
];

export async function run(argv: readonly string[]): Promise<void> {
  const program = new Command('aggscope')
    .description(manifest.description)
    .version(manifest.version)
    .option('--data-dir <folder>', 'where datasets and saved work are kept', defaultDataDir())
    .hook(
      'preAction',
      (root, command) => void command.setOptionValue('dataDir', root.getOptionValue('dataDir')),
    );
  for (const command of COMMANDS) {
    program.addCommand(command.configureHelp({ showGlobalOptions: true }), {
      isDefault: command === openCommand,
    });
  }
  // A reader such as `head` may leave before the output ends.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(error);
  });
  await program.parseAsync(argv).catch(fail);
}

function fail(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  for (const line of message.split('\n')) console.error(`error: ${printable(line)}`);
  process.exitCode ||= 1;
}
