import { type Command, InvalidArgumentError, Option } from 'commander';
import { dataDirOption, positiveNumber } from './options';

function point(text: string): number[] {
  if (!/^\d+(\.\d+)?,\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError('Give a pixel as X,Y, such as 410,225.');
  return text.split(',').map(Number);
}

function points(text: string, before: number[][] = []): number[][] {
  return [...before, point(text)];
}

export function addCalibrateCommands(program: Command): void {
  const calibrate = program.command('calibrate').description('calibrate a camera from its photos, step by step');

  /** A step's options are named as the step's fields are. */
  function step(kind: string, description: string, photos = '<photo>'): Command {
    return calibrate
      .command(kind)
      .description(description)
      .argument(photos)
      .requiredOption('--camera <name>', 'a name for the camera or scanner')
      .addOption(dataDirOption())
      .action(async (files, options) =>
        (await import('./calibrate')).calibrateOn([files].flat(), options, (index) => ({
          ...options,
          kind,
          add: index > 0,
        })),
      );
  }

  calibrate
    .command('print')
    .description('write the mat and the reference marks as SVG files')
    .addOption(new Option('--paper <size>').choices(['a4', 'letter']).default('a4'))
    .action(async (options) => (await import('./calibrate')).writeSheets(options));
  step('mat', 'scale, tilt and lens, from the mat in the centre and in the corners', '<photos...>').requiredOption(
    '--bar-mm <n>',
    'the printed bar’s length, as you measured it',
    positiveNumber,
  );
  step('ruler', 'scale from two points on a ruler that lies on the bench')
    .requiredOption('--from <x,y>', 'one point', point)
    .requiredOption('--to <x,y>', 'the other', point)
    .requiredOption('--mm <n>', 'the length between them', positiveNumber);
  step('scan', 'scale from a flatbed scan’s resolution').requiredOption('--dpi <n>', 'dots per inch', positiveNumber);
  step('height', 'the camera’s height, as measured').requiredOption('--mm <n>', 'from bench to lens', positiveNumber);
  step('ball', 'the camera’s height, from a ball in the centre').requiredOption(
    '--mm <n>',
    'its diameter',
    positiveNumber,
  );
  step('tilt', 'the camera’s height, from the mat propped up by about 20°');
  step('bench', 'evenness of the light, and the reference marks, from the empty bench');
  step('card', 'colour, from a ColorChecker 24')
    .addOption(new Option('--edition <edition>').choices(['after-2014', 'before-2014']).default('after-2014'))
    .option('--corners <x,y...>', 'the centres of its four corner patches, if it is not found', points);
  step('grey', 'white balance alone, from a grey patch').requiredOption('--at <x,y>', 'a point on it', point);
  step('check', 'the daily check: a ball in the centre, and in a corner', '<photos...>').requiredOption(
    '--mm <n>',
    'its diameter',
    positiveNumber,
  );
  calibrate
    .command('show')
    .description('list the calibrations in use')
    .addOption(dataDirOption())
    .action(async (options) => (await import('./calibrate')).showCalibrations(options));
}
