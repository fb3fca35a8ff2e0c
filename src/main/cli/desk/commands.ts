import { type Command, Option } from 'commander';
import { LANGUAGES } from '@/contract/locales/languages';
import { HISTORY_VERDICTS } from '@/contract/lot-history';
import { RIPENESS } from '@/core/colour/ripeness';
import { DEFECTS, RIPE_COLOURS } from '@/core/grading/specification';
import { TRAIT_IDS } from '@/core/grading/traits';
import { NOTES } from '@/core/shape/notes';
import { dataDirOption, wholeNumber } from '../options';
import { qaOption } from '../upkeep/qa-option';

const count = wholeNumber(1, 100_000);
const traitOption = () => new Option('--trait <id>', 'the trait').choices(TRAIT_IDS).default('diameterMm');
const halvesOption = () => new Option('--cut', 'take the cut halves, not the whole fruit');
const reasonOption = () => new Option('--reason <text>', 'why; it stays on record').makeOptionMandatory();
const revisionOption = () => new Option('--revision <n>', 'an earlier revision').argParser(count);

function command(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).addOption(dataDirOption());
}

function ofLots(parent: Command, usage: string, description: string): Command {
  return command(parent, usage, description).option('--simulated', 'take simulated lots, not real ones');
}

const reading = (...what: Parameters<typeof ofLots>) => ofLots(...what).option('--json', 'print JSON');
const changing = (...what: Parameters<typeof ofLots>) => ofLots(...what).addOption(qaOption());

function addHistoryCommands(program: Command): void {
  reading(program, 'lots [words...]', 'search the lots, exceptions first')
    .option('--variety <name>', 'of this variety')
    .option('--grower <name>', 'from this grower')
    .option('--plot <name>', 'from this plot')
    .option('--operator <name>', 'graded by this operator')
    .option('--from <yyyy-mm-dd>', 'graded on or after this day')
    .option('--to <yyyy-mm-dd>', 'graded on or before this day')
    .addOption(new Option('--verdict <verdict>', 'with this verdict').choices(HISTORY_VERDICTS))
    .option('--doubtful', 'whose calibration is in doubt')
    .option('--signed', 'that are signed')
    .addOption(new Option('--unsigned', 'that are not').conflicts('signed'))
    .option('--newest', 'newest first')
    .option('--limit <n>', 'how many to list', count, 50)
    .action(async (words, options) => (await import('./history')).listLots(words, options));
  reading(program, 'compare <lots...>', 'compare lots by the distribution of a trait')
    .addOption(traitOption())
    .addOption(halvesOption())
    .action(async (codes, options) => (await import('./history')).compare(codes, options));
  reading(program, 'trend <variety>', 'a variety’s lots over time, with control limits')
    .addOption(traitOption())
    .addOption(halvesOption())
    .option('--limit <n>', 'how many of the latest lots', wholeNumber(1, 1000), 60)
    .action(async (variety, options) => (await import('./history')).trend(variety, options));
}

function addLotCommands(program: Command): void {
  const lot = program.command('lot').description('look into one lot, and correct it');
  reading(lot, 'show <lot>', 'verdict, distributions, exclusions, off-types, agreement and revisions').action(
    async (code, options) => (await import('./show-lot')).showLot(code, options),
  );
  reading(lot, 'fruit <lot>', 'list its fruit, with the labels that name them').action(async (code, options) =>
    (await import('./show-lot')).showFruit(code, options),
  );
  reading(lot, 'log <lot>', 'who changed what, when and why').action(async (code, options) =>
    (await import('./show-lot')).showLog(code, options),
  );
  changing(lot, 'set <lot>', 'rename it, or set its variety, grower or plot')
    .option('--code <code>', 'its new code')
    .option('--variety <name>', 'its variety')
    .option('--grower <name>', 'its grower')
    .option('--plot <name>', 'its plot')
    .option('--reason <text>', 'why; it stays on record')
    .action(async (code, options) => (await import('./change-lot')).setDetails(code, options));
  changing(lot, 'correct <lot> <fruit>', 'correct one fruit, named by its label, such as 3.7')
    .addOption(new Option('--note <note>', 'your note').choices([...NOTES.map(String), 'none']))
    .addOption(new Option('--stage <stage>', 'your stage of ripeness').choices([...RIPENESS, 'none']))
    .addOption(new Option('--defect <defect>', 'a defect').choices([...DEFECTS, 'none']))
    .option('--flip', 'the other end is the blossom end')
    .option('--remove', 'it is not a fruit')
    .addOption(new Option('--restore', 'put a removed fruit back').conflicts('remove'))
    .option('--take-out', 'take the whole picture that it is in out of the lot')
    .addOption(new Option('--put-back', 'put that picture back').conflicts('takeOut'))
    .addOption(reasonOption())
    .action(async (code, label, options) => (await import('./change-lot')).correct(code, label, options));
  changing(lot, 'move <lot> <fruit> <to>', 'move the tray that a fruit is on to another lot')
    .addOption(reasonOption())
    .action(async (code, label, to, options) => (await import('./change-lot')).move(code, label, to, options));
  changing(lot, 'regrade <lot>', 'preview grading it again; with --apply, do so')
    .option('--spec [variety]', 'under the specification of this variety (default: its own)')
    .option('--spec-version <n>', 'an earlier version of that', count)
    .option('--forest <which>', '“current”, “default”, or the first digits of a forest’s hash')
    .option('--apply', 'make the changes')
    .option('--reason <text>', 'why; needed with --apply')
    .option('--json', 'print JSON')
    .action(async (code, options) => (await import('./change-lot')).gradeAgain(code, options));
  changing(lot, 'delete <lot>', 'delete a lot that holds no picture').action(async (code, options) =>
    (await import('./change-lot')).deleteLot(code, options),
  );
  changing(lot, 'reference <lot>', 'make its mean outline its variety’s reference')
    .addOption(halvesOption())
    .action(async (code, options) => (await import('./change-lot')).makeReference(code, options));
}

function addAgreementCommands(program: Command): void {
  const rescore = program.command('rescore').description('score a sample blind, for station-against-person kappa');
  changing(rescore, 'start <lot>', 'draw a random sample, and write its photos')
    .requiredOption('--out <dir>', 'a new folder for the numbered photos')
    .option('--count <n>', 'how many fruit', wholeNumber(5, 500), 30)
    .action(async (code, options) => (await import('./agreement')).start(code, options));
  changing(rescore, 'enter <lot> <scores...>', 'give scores as PHOTO:NOTE:STAGE, such as 1:3:ripe 2:-:unripe').action(
    async (code, scores, options) => (await import('./agreement')).enter(code, scores, options),
  );
  changing(program, 'repeat <lot> <second>', 'repeatability, from the same fruit placed again into a second lot')
    .option('--first <n>', 'the fruit of the lot that was placed again first', count, 1)
    .option('--apply', 'add it to the lot’s record and report')
    .addOption(new Option('--withdraw <reason>', 'take it out of the report again').conflicts('apply'))
    .option('--json', 'print JSON')
    .action(async (code, second, options) => (await import('./agreement')).repeat(code, second, options));
}

function addSigningCommands(program: Command): void {
  changing(program, 'sign <lot>', 'sign a lot, which freezes it as a revision')
    .option('--remark <text>', 'a remark for the report', '')
    .action(async (code, options) => (await import('./signing')).sign(code, options));
  changing(program, 'reopen <lot>', 'let a signed lot change again; its revision is kept')
    .addOption(reasonOption())
    .action(async (code, options) => (await import('./signing')).reopen(code, options));
  reading(program, 'verify [lots...]', 'check signatures, records and photos (default: of every signed lot)').action(
    async (codes, options) => (await import('./verify')).verify(codes, options),
  );
  ofLots(program, 'report <lot> <file>', 'write a lot’s report as .pdf or .html')
    .addOption(new Option('--language <language>', '(default: the station’s)').choices(LANGUAGES))
    .addOption(revisionOption())
    .option('--force', 'replace the file if it exists')
    .action(async (code, file, options) => (await import('./signing')).report(code, file, options));
  ofLots(program, 'evidence <lot> <dir>', 'write a revision’s reports, records, photos and signature to a new folder')
    .addOption(revisionOption())
    .action(async (code, folder, options) => (await import('./signing')).evidence(code, folder, options));

  const key = program.command('key').description('the keys that stations sign with');
  key
    .command('list', { isDefault: true })
    .description('this station’s key, and the others that it has seen')
    .addOption(dataDirOption())
    .action(async (options) => (await import('./verify')).showKeys(options));
  command(key, 'trust <fingerprint> <name>', 'know another station’s key, once you have compared its fingerprint')
    .addOption(qaOption())
    .action(async (fingerprint, name, options) => (await import('./verify')).trust(fingerprint, name, options));
  command(key, 'forget <fingerprint>', 'stop trusting a key')
    .addOption(qaOption())
    .action(async (fingerprint, options) => (await import('./verify')).forget(fingerprint, options));
}

function addSpecificationCommands(program: Command): void {
  const spec = program.command('spec').description('the specifications that varieties are judged by');
  command(spec, 'list', 'each variety’s current one, and the presets').action(async (options) =>
    (await import('./specifications')).list(options),
  );
  command(spec, 'show <variety>', 'one variety’s')
    .option('--spec-version <n>', 'an earlier version', count)
    .option('--json', 'print it as “spec set --file” reads it')
    .action(async (variety, options) => (await import('./specifications')).show(variety, options));
  command(spec, 'set <variety>', 'save a new version; what you do not give stays as it is')
    .option('--preset <name>', 'start from the preset whose name begins so')
    .addOption(new Option('--file <json>', 'start from this file').conflicts('preset'))
    .option('--name <name>', 'the specification’s name')
    .addOption(
      new Option('--verified <yes|no>', 'whether its figures were checked against their source').choices(['yes', 'no']),
    )
    .option('--min-mm <n|none>', 'the smallest diameter')
    .option('--max-mm <n|none>', 'the largest')
    .option('--size-classes <name=mm...>', 'where each class starts, or “none”')
    .option('--stages <stages...>', 'accepted stages, or “any”')
    .option('--usda <classes...>', 'accepted USDA colours, or “any”')
    .option('--notes <notes...>', 'accepted blossom-end notes, or “any”')
    .option('--tolerances <aspect=percent...>', 'for size, colour, shape or defect')
    .option('--most-unmeasured <percent>', 'how many may be not measurable')
    .option('--sample-size <n>', 'the least sample', count)
    .addOption(new Option('--ripens <colour>', 'the colour of ripe fruit').choices(RIPE_COLOURS))
    .option('--colours-from <lots...>', 'a lot of unripe fruit and one of ripe, for a variety that is not red')
    .addOption(qaOption())
    .action(async (variety, options) => (await import('./specifications')).set(variety, options));
  command(program.command('variety').description('varieties'), 'rename <from> <to>', 'rename a variety everywhere')
    .addOption(qaOption())
    .action(async (from, to, options) => (await import('./specifications')).rename(from, to, options));
}

export function addDeskCommands(program: Command): void {
  addHistoryCommands(program);
  addLotCommands(program);
  addAgreementCommands(program);
  addSigningCommands(program);
  addSpecificationCommands(program);
}
