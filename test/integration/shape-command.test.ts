import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { noteOfFolder } from '@/main/engine/shape/class-folders';
import { gradeJson, lyco, scratchFolder } from '../support/lyco';
import { writeCutHalves } from '../support/second-generator';

/** The percentages in the first row with this name, after the given heading. */
function percentages(output: string, heading: string, row: string): number[] {
  const line = output
    .slice(output.indexOf(heading))
    .split('\n')
    .find((each) => each.startsWith(`${row}  `));
  return [...(line ?? '').matchAll(/([\d.]+)%/g)].map(([, value]) => Number(value));
}

it('on the second generator, Lyco’s forest makes at most half the errors of the paper’s (synthetic)', async () => {
  const [halves, out] = [scratchFolder(), scratchFolder()];
  await writeCutHalves(halves, 757, 7);
  const { stdout } = lyco(['shape', 'compare', halves, '--cut', '--split', 'stratified', '--out', out]);
  const errors = (model: string) => 100 - percentages(stdout, 'Table 3', model)[0];
  expect(stdout).toMatch(/^75\d fruit in 5 stratified folds/);
  expect(errors('Always "flat"')).toBeCloseTo(43.6, 0);
  expect(errors('Lyco forest')).toBeLessThanOrEqual(errors('Random forest') / 2);
  for (const note of ['1 indented', '2 indented to flat', '3 flat', '4 flat to pointed', '5 pointed']) {
    expect(percentages(stdout, 'Scores by note: Lyco forest', note)[2]).toBeGreaterThanOrEqual(70);
  }
  expect(readdirSync(out)).toEqual(['features.json', 'pca-descriptors.svg', 'pca-probabilities.svg']);
});

describe('lyco shape', () => {
  const [taught, unseen] = [scratchFolder(), scratchFolder()];
  beforeAll(async () => {
    await writeCutHalves(taught, 170, 11);
    await writeCutHalves(unseen, 60, 12);
    renameSync(path.join(taught, '4'), path.join(taught, 'Flat_to_Pointed'));
  });

  it('trains a forest that grades and evaluates, but not on the photos that taught it', () => {
    const file = path.join(scratchFolder(), 'forest.json');
    expect(lyco(['shape', 'train', taught, '--cut', '--out', file]).stdout).toContain('Trained on 170 fruit');
    const evaluate = (folder: string, forest: string) =>
      lyco(['shape', 'evaluate', folder, '--cut', '--json', '--forest', forest]);
    const accuracy = (forest: string) => JSON.parse(evaluate(unseen, forest).stdout).accuracy;
    expect(accuracy(file)).toBeGreaterThan(Math.max(0.8, accuracy('default')));
    expect(evaluate(taught, file).stderr).toContain('learnt from all of these fruit');
    expect(gradeJson([path.join(unseen, '1'), '--forest', file]).stderr).not.toContain('no breeder’s labels');
  });

  it('adds a network’s predictions to the comparison, unless they are for another split', () => {
    const out = scratchFolder();
    const compare = (...more: string[]) =>
      lyco(['shape', 'compare', taught, '--cut', '--augment', '1', '--out', out, ...more]);
    expect(compare().stdout).toContain('5 lot-grouped folds');
    const { split, fruit } = JSON.parse(readFileSync(path.join(out, 'features.json'), 'utf8'));
    const tested = fruit.filter(({ fold }: { fold: number }) => fold === 0);
    const notes = Object.fromEntries(tested.map(({ name, note }: { name: string; note: number }) => [name, note]));
    const file = path.join(out, 'oracle.json');
    writeFileSync(file, JSON.stringify({ model: 'Oracle', pca: false, split, notes }));
    expect(compare('--predictions', file).stdout).toMatch(/Oracle +34 +100\.0%/);
    expect(compare('--predictions', file, '--folds', '3').stderr).toContain('other fruit or other folds');
  });

  it('names a missing class, a folder that is no note, and a station without corrections', () => {
    const folder = scratchFolder();
    cpSync(unseen, folder, { recursive: true });
    rmSync(path.join(folder, '5'), { recursive: true });
    expect(lyco(['shape', 'train', folder, '--cut'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('note 5 (pointed) has none'),
    });
    renameSync(path.join(folder, '3'), path.join(folder, 'round'));
    expect(lyco(['shape', 'train', folder]).stderr).toContain('"round"');
    expect(lyco(['shape', 'train']).stderr).toContain('The station has no corrected fruit');
  });

  it.each([
    ['2', 2],
    ['Indented', 1],
    ['indented-to-flat', 2],
    ['3 flat', 3],
    ['FlatToPointed', 4],
    ['note_05', 5],
    ['1 flat', undefined],
  ])('reads the folder name %s as %s', (name, note) => expect(noteOfFolder(name)).toBe(note));
});
