import { Argument, type Command, Option } from 'commander';
import { FEWEST_EXPIRY_DAYS } from '@/contract/backups';
import { EXPORT_KINDS, TABLE_TYPES, VARIABLE_IDS } from '@/contract/exports';
import { LANGUAGES } from '@/contract/locales/languages';
import { DATE_ORDERS, DECIMAL_MARKS, ENCODINGS } from '@/contract/lot-lists';
import { LOT_NAMES } from '@/contract/lots';
import { dataDirOption, wholeNumber } from '../options';
import { qaOption } from '../upkeep/qa-option';

const choice = (flags: string, description: string, choices: readonly string[]) =>
  new Option(flags, description).choices(choices);

function command(parent: Command, name: string, description: string, isDefault = false): Command {
  return parent.command(name, { isDefault }).description(description).addOption(dataDirOption());
}

function addExportCommands(program: Command): void {
  command(program, 'export', 'write lots as a table, for a breeding database, for training, or as an archive')
    .addArgument(new Argument('<kind>', 'what to write').choices(EXPORT_KINDS))
    .argument('[lots...]', 'lot codes (default: every real lot that has fruit)')
    .option(
      '-o, --out <file>',
      'the file or folder to write to, or - for standard output (default: named after the lots)',
    )
    .option('--force', 'replace the file if it exists')
    .option('--since <day>', 'only lots with fruit graded on or after this day, as 2027-01-31')
    .addOption(choice('--type <type>', 'of a table (default: by the file’s ending, else xlsx)', TABLE_TYPES))
    .addOption(choice('--language <language>', 'of the headings for Excel', LANGUAGES))
    .option('--descriptors', 'add the raw shape descriptors to a table of fruit')
    .option('--cut', 'give a breeding database the cut halves in place of the whole fruit')
    .option('--simulated', 'the codes are those of simulated lots')
    .action(async (kind, codes, options) => (await import('./export')).exportLots(kind, codes, options));

  command(program, 'variables', 'list or set what breeding databases call each trait')
    .addArgument(new Argument('[trait]', 'the trait to set').choices(VARIABLE_IDS))
    .option('--name <name>', 'such as "fruit mass|SP:0000080"; empty for none')
    .option('--db-id <id>', 'its observationVariableDbId on your BrAPI server')
    .action(async (trait, options) => (await import('./export')).variables(trait, options));
}

function addImportCommands(program: Command): void {
  const imports = program.command('import').description('take in a lot list or a lot archive');
  const list = command(imports, 'list', 'make lots from a lot list or a Field Book field')
    .argument('<file>', 'CSV or XLSX')
    .option('--preview', 'show what would be imported, and import nothing')
    .option('--json', 'print every lot as a line of JSON')
    .addOption(choice('--encoding <encoding>', 'of a CSV file', ENCODINGS).default('utf-8'))
    .option('--sheet <name>', 'of a workbook with several lists')
    .addOption(choice('--date-order <order>', 'for dates such as 01/02/2027', DATE_ORDERS))
    .addOption(choice('--decimal-mark <mark>', 'for numbers such as 1.234', DECIMAL_MARKS))
    .action(async (file, options) => (await import('./import')).importListFile(file, options));
  for (const field of LOT_NAMES)
    list.option(`--${field} <heading>`, `the column of the lot’s ${field}, if it is not found`);

  command(imports, 'archive', 'take in the lots of an archive from another station')
    .argument('<file>')
    .option('--keep-ours', 'where both stations changed the same thing, keep this one’s and take the rest')
    .option('--reopen', 'accept that a lot which is signed here was reopened there')
    .option('--json', 'print each lot’s outcome as a line of JSON')
    .addOption(qaOption())
    .action(async (file, options) => (await import('./import')).importArchiveFile(file, options));
}

function addBackupCommands(program: Command): void {
  const backup = program.command('backup').description('back up the station, verify a backup or restore one');
  const commands = () => import('./backup');
  const someBackup = ['[folder]', 'a backup, or a folder of them (default: this station’s newest)'] as const;
  command(backup, 'now', 'make a backup', true)
    .option('--to <folder>', 'this once, in place of the chosen folder')
    .action(async (options) => (await commands()).backUpNow(options));
  command(backup, 'folder', 'show or choose where the daily backup goes')
    .argument('[folder]')
    .option('--none', 'keep only a copy of the database, in the data folder')
    .action(async (folder, options) => (await commands()).backupFolder(folder, options));
  command(backup, 'list', 'list backups')
    .argument('[folder]', 'default: this station’s usual places')
    .action(async (folder, options) => (await commands()).listBackups(folder, options));
  command(backup, 'verify', 'read all of a backup, and check it against its hashes')
    .argument(...someBackup)
    .action(async (folder, options) => (await commands()).verify(folder, options));
  command(backup, 'restore', 'go back to a backup, keeping what the station holds now beside it')
    .argument(...someBackup)
    .addOption(qaOption())
    .action(async (folder, options) => (await commands()).restore(folder, options));
}

function addDiskCommands(program: Command): void {
  const disk = program.command('disk').description('show disk use, and let old full frames expire');
  command(disk, 'use', 'show what the data folder holds', true).action(async (options) =>
    (await import('./disk')).showDiskUse(options),
  );
  command(disk, 'expire', 'set the rule by which full frames expire, or apply the one that is set')
    .option('--after <days>', 'their age', wholeNumber(FEWEST_EXPIRY_DAYS, 36_500))
    .option('--without-backup', 'with --after, even those that the backup folder does not hold')
    .addOption(new Option('--never', 'keep every frame').conflicts(['after', 'preview']))
    .option('--preview', 'say what would go, and change nothing')
    .addOption(qaOption())
    .action(async (options) => (await import('./disk')).expire(options));
}

export function addExchangeCommands(program: Command): void {
  for (const add of [addExportCommands, addImportCommands, addBackupCommands, addDiskCommands]) add(program);
}
