import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEGRADATIONS, STATION_MODEL } from '@/contract/calls/models';
import { resolveDataDir } from '../../engine/store/data-dir';
import { dataDirOption, deviceOption, modelOption } from '../options';
import { qaOption } from '../upkeep/qa-option';

function share(text: string): number {
  if (Number(text) >= 0.01 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError('Give a number from 0.01 to 0.99.');
}

const collect = (rule: string, rules: string[] = []) => [...rules, rule];

/** Commands use the station's model by default, so that they agree with its screen. `serve` follows it by itself. */
async function locateStationModel(_program: Command, command: Command): Promise<void> {
  const { model, dataDir } = command.opts();
  if (model !== STATION_MODEL || command.name() === 'serve') return;
  const { ModelLibrary } = await import('../../engine/models/library');
  command.setOptionValue('model', new ModelLibrary(resolveDataDir(dataDir)).chosen());
}

export function addModelsCommands(program: Command): void {
  program.hook('preAction', locateStationModel);

  program
    .command('evaluate')
    .description('score a model on labelled photos')
    .argument('<labels>', 'a COCO file, or the folder that holds one')
    .option('--json', 'print the scores as JSON')
    .option('--rename <pattern=name>', 'give labels the model’s class names; an empty name drops them', collect)
    .option('--showing <pattern>', 'score only the photos that show such a class')
    .addOption(new Option('--degrade <how>', 'spoil each photo first').choices(DEGRADATIONS))
    .option('--score <n>', 'report what scores above this (default: the model’s threshold)', share)
    .addOption(modelOption())
    .addOption(deviceOption())
    .addOption(dataDirOption())
    .action(async (labels, options) => (await import('./evaluate')).evaluate(labels, options));

  const model = program.command('model').description('import and choose the networks that find and outline fruit');

  model
    .command('list')
    .description('list the station’s models')
    .addOption(dataDirOption())
    .action(async (options) => (await import('./library')).listModels(options));

  model
    .command('import')
    .description('check a model folder, and copy it into the station')
    .argument('<folder>', 'as written by lyco-training')
    .addOption(dataDirOption())
    .action(async (folder, options) => (await import('./library')).importModel(folder, options));

  model
    .command('use')
    .description('put a model into use; "bench" goes back to Lyco’s own')
    .argument('<model>', 'its name, or the start of its SHA-256')
    .addOption(qaOption())
    .addOption(dataDirOption())
    .action(async (name, options) => (await import('./library')).useModel(name, options));
}
