#!/usr/bin/env node
import { Command, Option } from 'commander';
import { LycoError } from '@/contract/errors';
import { version } from '../../../package.json';
import { explained } from '../engine/store/storage-failure';
import { addCalibrateCommands } from './calibrate-commands';
import { addDeskCommands } from './desk/commands';
import { addExchangeCommands } from './exchange/commands';
import { addModelsCommands } from './models/commands';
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
import { addUpkeepCommands } from './upkeep/commands';

import { qaOption } from './upkeep/qa-option';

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
  .addOption(new Option('--camera <name>', 'measure with this camera’s calibration').conflicts('mmPerPx'))
  .option('--variety <name>', 'judge by this variety’s specification')
  .option('--skin-map', 'in overlays, paint the skin in the colours that it counts as')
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

addCalibrateCommands(program);
addDeskCommands(program);
addExchangeCommands(program);
addModelsCommands(program);
addUpkeepCommands(program);

const shape = program.command('shape').description('teach and test the blossom-end forest');

function shapeCommand(name: string, description: string): Command {
  return shape
    .command(name)
    .description(description)
    .argument('[folder]', 'folders of photos named by note (default: the station’s corrected fruit)')
    .addOption(blossomEndOption('down'))
    .addOption(cutOption())
    .addOption(modelOption())
    .addOption(deviceOption())
    .addOption(dataDirOption());
}

shapeCommand('train', 'train a forest, and compare it with the current one on held-out lots')
  .option('--out <file>', 'write the forest to this file')
  .option('--adopt', 'make it the station’s forest')
  .addOption(qaOption())
  .action(async (folder, options) => (await import('./shape/train')).train(folder, options));

shapeCommand('evaluate', 'score a forest on labelled fruit that it has not seen')
  .addOption(forestOption())
  .option('--json', 'print the scores as JSON')
  .action(async (folder, options) => (await import('./shape/evaluate')).evaluate(folder, options));

shapeCommand('compare', 'compare the shape paper’s models with Lyco’s, by cross-validation')
  .option('--out <dir>', 'folder for the plots and the features', 'shape-comparison')
  .option('--folds <n>', 'number of folds', wholeNumber(2, 20), 5)
  .addOption(
    new Option('--split <how>', 'keep lots whole, or spread notes evenly')
      .choices(['lot', 'stratified'])
      .default('lot'),
  )
  .option('--augment <n>', 'augmented copies of each training fruit, for the paper’s models', wholeNumber(0, 10), 0)
  .option('--align-baseline', 'give the paper’s models Lyco’s axis too, to see what alignment alone gains')
  .option('--predictions <files...>', 'add the predictions of the paper’s networks')
  .action(async (folder, options) => (await import('./shape/compare')).compare(folder, options));

// A reader such as `head` may leave early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

program.parseAsync().catch((cause) => {
  const error = explained(cause);
  console.error(error instanceof LycoError ? `lyco: ${error.message}` : error);
  process.exit(1);
});
