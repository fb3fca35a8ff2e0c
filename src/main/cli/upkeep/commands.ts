import type { Command } from 'commander';
import { blossomEndOption, dataDirOption, deviceOption, modelOption, wholeNumber } from '../options';
import { qaOption } from './qa-option';

function addGpuCommands(gpu: Command): void {
  gpu
    .command('gather')
    .description('on a computer with a network and pip, put CUDA’s libraries into one file')
    .argument('<file>', 'the file to write')
    .action(async (file) => (await import('./gpu-libraries')).gather(file));
  gpu
    .command('install')
    .description('check and install the libraries from that file, with no network')
    .argument('<file>', 'the file that "lyco gpu gather" wrote')
    .action(async (file) => (await import('./gpu-libraries')).install(file));
  gpu
    .command('check')
    .description('check that the GPU grades as the CPU does, and time both')
    .argument('[paths...]', 'photos, or folders of them (default: drawn trays)')
    .option('--runs <n>', 'how many runs to time', wholeNumber(1, 100_000), 101)
    .addOption(blossomEndOption('down'))
    .addOption(modelOption())
    .action(async (paths, options) => (await import('./gpu-check')).checkGpu(paths, options));
}

function addPinCommands(pin: Command): void {
  const command = (name: string, description: string) =>
    pin.command(name).description(description).addOption(dataDirOption());
  command('list', 'show who has a PIN, and the last changes').action(async (options) =>
    (await import('./pin')).list(options),
  );
  command('set <name>', 'set or change a QA person’s PIN')
    .addOption(qaOption())
    .action(async (name, options) => (await import('./pin')).set(name, options));
  command('remove <name>', 'remove a QA person’s PIN')
    .addOption(qaOption())
    .action(async (name, options) => (await import('./pin')).remove(name, options));
  command('reset', 'when every PIN is forgotten: run it once, and again a day later').action(async (options) =>
    (await import('./pin')).reset(options),
  );
}

export function addUpkeepCommands(program: Command): void {
  program
    .command('doctor')
    .description('say what is present or missing, and how to mend it')
    .option('--json', 'print the findings as JSON')
    .addOption(modelOption())
    .addOption(deviceOption())
    .addOption(dataDirOption())
    .action(async (options) => (await import('./doctor')).doctor(options));
  program
    .command('support')
    .description('save the logs and the doctor’s findings, without photos')
    .argument('[file]', 'the zip to write', 'lyco-support.zip')
    .addOption(modelOption())
    .addOption(dataDirOption())
    .action(async (file, options) => (await import('./doctor')).saveSupportBundle(file, options));
  addGpuCommands(program.command('gpu').description('install and check CUDA'));
  addPinCommands(program.command('pin').description('the PINs of QA people'));
}
