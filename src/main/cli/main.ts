#!/usr/bin/env node
import { Command, Option } from 'commander';
import { LycoError } from '@/contract/errors';
import { version } from '../../../package.json';
import {
  blossomEndOption,
  cutOption,
  dataDirOption,
  deviceOption,
  forestOption,
  modelOption,
  positiveNumber,
  wholeNumber,
} from './options';

const USAGE_STATUS = 2;

// Each command is loaded only when it runs, so that none pays for another's libraries.
const program = new Command('lyco')
  .description('Grades tomatoes by ripeness and blossom-end shape, offline.')
  .version(version)
  .exitOverride(({ exitCode }) => process.exit(exitCode && USAGE_STATUS));

program
  .command('grade')
  .description('grade the fruit in photos')
  .argument('<paths...>', 'photos, or folders of them')
  .addOption(new Option('--json', 'print one line of JSON a photo').conflicts('csv'))
  .option('--csv', 'print one row of CSV a fruit')
  .option('--descriptors', 'add the raw shape descriptors to JSON or CSV')
  .option('--overlay <dir>', 'write each photo with its outlines into this folder')
  .option('--lot <code>', 'store the fruit in this lot; without it nothing is stored')
  .option('--mm-per-px <n>', 'millimetres that one pixel spans at the fruit', positiveNumber)
  .addOption(blossomEndOption('auto'))
  .addOption(cutOption())
  .addOption(forestOption())
  .addOption(modelOption())
  .addOption(deviceOption())
  .addOption(dataDirOption())
  .action(async (paths, options) => (await import('./grade')).grade(paths, options));

program
  .command('serve')
  .description('run the station for a browser on this computer')
  .option('--port <n>', 'port on 127.0.0.1 (default: the one used last)', wholeNumber(0, 65535))
  .addOption(modelOption())
  .addOption(deviceOption())
  .addOption(dataDirOption())
  .action(async (options) => (await import('./serve')).serveCommand(options));

// A reader such as `head` may leave early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

program.parseAsync().catch((error) => {
  console.error(error instanceof LycoError ? `lyco: ${error.message}` : error);
  process.exit(1);
});
