import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { listLots } from '@/main/engine/store/lots';
import { openStore } from '@/main/engine/store/store';
import { writeDrawnTray } from '../support/drawn';
import { gradeJson, lyco, scratchFolder } from '../support/lyco';

const tray = await writeDrawnTray(scratchFolder(), 'tray.jpg', 1);
const [clean] = gradeJson([tray.file, '--blossom-end', 'down', '--mm-per-px', '0.5']).photos;

describe('lyco grade', () => {
  it('prints each fruit as documented, in reading order, with its drawn size', () => {
    expect(clean).toMatchObject({ file: tray.file, width: 1280, height: 720 });
    expect(clean.fruits).toHaveLength(12);
    for (const [i, { box, outline, score, diameterMm, flags }] of clean.fruits.entries()) {
      const { centre, widthPx } = tray.fruits[i];
      expect(Math.hypot(box[0] + box[2] / 2 - centre[0], box[1] + box[3] / 2 - centre[1])).toBeLessThan(20);
      expect(Math.abs(diameterMm / (0.5 * widthPx) - 1)).toBeLessThan(0.04);
      expect([outline.length, score > 0.6, Array.isArray(flags)]).toEqual([256, true, true]);
    }
  });

  it('stores nothing, and has no millimetres, unless asked', () => {
    const dataDir = path.join(scratchFolder(), 'data');
    expect(gradeJson([tray.file], dataDir).photos[0].fruits[0].diameterMm).toBeNull();
    expect(existsSync(dataDir)).toBe(false);
  });

  it('prints a table by default, and says which device it used', () => {
    const { stdout, stderr } = lyco(['grade', tray.file, '--device', 'cpu']);
    expect(stdout).toMatch(/12 fruit\n {2,}#\s+Ripeness/);
    expect(stderr).toContain('Device: CPU');
  });

  it('prints CSV with descriptors, and a row for a bad file whose name is not run as a formula', () => {
    const { stdout, status } = lyco([
      'grade',
      tray.file,
      '=1+1.jpg',
      '--csv',
      '--descriptors',
      '--blossom-end',
      'down',
    ]);
    const { data, errors } = Papa.parse<Record<string, string>>(stdout.trim(), { header: true });
    expect([status, errors, data.length]).toEqual([1, [], 13]);
    expect(data[0]).toMatchObject({ ripeness: clean.fruits[0].ripeness, diameterMm: '', paper_a1: '1' });
    expect(data[12]).toMatchObject({ file: "'=1+1.jpg", error: 'There is no such file or folder.' });
  });

  it('stores a photo in a lot once, however often it is graded', () => {
    const dataDir = scratchFolder();
    const stored = () => gradeJson([tray.file, '--lot', '00123'], dataDir).photos[0].stored;
    expect([stored(), stored()]).toEqual([true, false]);
    const { items } = listLots(openStore(dataDir), { search: '', simulated: false, limit: 9 });
    expect(items.map(({ code, tallies }) => [code, tallies.whole.fruit])).toEqual([['00123', 12]]);
  });

  it('walks folders past stray files, and keeps the overlays of namesakes apart', () => {
    const folder = scratchFolder();
    for (const name of ['10.JPG', '2.jpeg', 'sub/2.jpg', '.hidden/3.jpg', '._2.jpeg', 'notes.txt'])
      cpSync(tray.file, path.join(folder, name));
    const run = () =>
      gradeJson([folder, '--overlay', path.join(folder, 'drawn')]).photos.map(({ file }) =>
        path.relative(folder, file),
      );
    expect(run()).toEqual(['2.jpeg', '10.JPG', path.join('sub', '2.jpg')]);
    expect(readdirSync(path.join(folder, 'drawn')).sort()).toEqual([
      '10.overlay.jpg',
      '2-2.overlay.jpg',
      '2.overlay.jpg',
    ]);
    expect(run()).toHaveLength(3);
  });

  it('flags a fruit that the edge cuts, and does not measure it', async () => {
    const file = path.join(scratchFolder(), 'cut.png');
    const left = Math.round(clean.fruits[0].box[0] + 15);
    await sharp(tray.jpeg)
      .extract({ left, top: 0, width: 1280 - left, height: 720 })
      .toFile(file);
    const [first] = gradeJson([file, '--mm-per-px', '0.5']).photos[0].fruits;
    expect(first).toMatchObject({ flags: ['cut-off'], diameterMm: null, blossomEnd: null });
  });

  it.each([[['--mm-per-px', '0,5']], [['--blossom-end', 'north']], [['--json', '--csv']]])('refuses %j', (args) => {
    expect(lyco(['grade', tray.file, ...args])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(args[0]),
    });
  });
});

describe('a bad model', () => {
  it.each([
    ['outliner.onnx does not match', (model: string) => appendFileSync(path.join(model, 'outliner.onnx'), 'x')],
    ['manifest.json is not valid', (model: string) => writeFileSync(path.join(model, 'manifest.json'), '{}')],
    [
      'its manifest says',
      (model: string) => {
        const manifest = path.join(model, 'manifest.json');
        writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('"cells"', '"heat"'));
      },
    ],
  ])('a model is refused by name when %s', (cause, spoil) => {
    const model = scratchFolder();
    cpSync('models/bench', model, { recursive: true });
    spoil(model);
    const { status, stdout, stderr } = lyco(['grade', tray.file, '--model', model]);
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toContain(`Model "${model}" is refused`);
    expect(stderr).toContain(cause);
  });
});
