import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEGRADATIONS } from '@/contract/calls/models';
import { inClassesOf, namesUnder } from '@/main/engine/models/classes';
import { labelledPhoto, readCoco } from '@/main/engine/models/coco';
import { DEGRADE } from '@/main/engine/models/degrade';
import { readPhoto } from '@/main/engine/photos/photo-files';
import { sha256Of } from '@/main/engine/sha256';
import { savePin } from '@/main/engine/store/pins';
import { openStore } from '@/main/engine/store/store';
import { openNetworks } from '@/main/engine/vision/networks';
import { segment } from '@/main/engine/vision/segment';
import { trueOutline } from '@/simulator/paint-fruit';
import { writeDrawnTray } from '../support/drawn';
import { gradeJson, lyco, scratchFolder } from '../support/lyco';
import { FINDS_NOTHING, modelFolder } from '../support/models';

const folder = scratchFolder();
const tray = await writeDrawnTray(folder, 'tray.jpg', 1);
const coco = {
  images: [{ id: 1, file_name: 'tray.jpg', width: 1280, height: 720 }],
  annotations: tray.fruits.map((fruit, i) => ({
    image_id: 1,
    category_id: i % 2,
    segmentation: [trueOutline(fruit).flat()],
  })),
  categories: [
    { id: 0, name: 'big (red)' },
    { id: 1, name: '小番茄' },
  ],
};

function labels(name: string, content: object | string): string {
  const file = path.join(folder, name);
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}

describe('lyco evaluate', () => {
  const file = labels('labels.json', `\ufeff${JSON.stringify(coco)}`);

  it('scores the bench model on drawn fruit, and says what a dropped class costs', () => {
    const scores = JSON.parse(lyco(['evaluate', file, '--rename', '*=tomato', '--json']).stdout);
    expect(scores).toMatchObject({ model: { name: 'bench' }, photos: 1, exactCounts: 1, recall: 1, precision: 1 });
    expect(scores.outlines.meanIou).toBeGreaterThan(0.97);
    const { stdout } = lyco(['evaluate', file, '--rename', 'big (*)=']);
    expect(stdout).toMatch(/Precision +50.00%.*tray.jpg +6 +12/s);
  });

  it('does not guess which classes are fruit', async () => {
    const photos = await readCoco(file);
    expect(() => inClassesOf(['tomato'], namesUnder([], photos), photos)).toThrow('lacks: big (red), 小番茄');
    expect(() => namesUnder(['ruler='], photos)).toThrow('"ruler" matches none');
  });

  it.each([
    ['JSON', '{"images": ['],
    ['images', { a: { regions: [] } }],
    ['photo gone.jpg, which is not beside it', { ...coco, images: [{ id: 1, file_name: 'gone.jpg' }] }],
    ['category that is not listed', { ...coco, categories: [] }],
    ['same id', { ...coco, images: [...coco.images, ...coco.images] }],
    ['no box and no outline', { ...coco, annotations: [{ image_id: 1, category_id: 0, segmentation: [] }] }],
  ])('refuses labels, naming "%s"', async (cause, content) => {
    await expect(readCoco(labels('bad.json', content))).rejects.toThrow(cause);
  });

  it('refuses labels drawn on a photo of another size', async () => {
    const [photo] = await readCoco(file);
    expect(() => labelledPhoto(photo, { width: 720, height: 1280 }, [])).toThrow(
      'labelled at 1280×720 px, but is 720×1280',
    );
  });

  it.each(DEGRADATIONS)('a %s tray differs from the clean one, and still has its twelve fruit', async (how) => {
    const { picture } = await readPhoto(tray.file);
    const spoilt = await DEGRADE[how](picture);
    expect(sha256Of(spoilt.data)).not.toBe(sha256Of(picture.data));
    expect(await segment(await openNetworks('bench', 'cpu'), spoilt)).toHaveLength(12);
  });
});

describe('lyco model', () => {
  it('imports a model, grades with it by default, and goes back', () => {
    const dataDir = path.join(scratchFolder(), 'data');
    const count = () => gradeJson([tray.file], dataDir).photos[0].fruits.length;
    expect(lyco(['model', 'import', modelFolder('第一版', FINDS_NOTHING)], dataDir).status).toBe(0);
    expect(lyco(['model', 'use', '第一版', '--qa', 'QA 1'], dataDir).status).toBe(0);
    expect(lyco(['model', 'list'], dataDir).stdout).toMatch(/第一版.*in use since .*, chosen by QA 1/);
    expect(count()).toBe(0);
    lyco(['model', 'use', 'bench'], dataDir);
    expect(count()).toBe(12);
  });

  it('needs the PIN once there is one', async () => {
    const dataDir = scratchFolder();
    await savePin(openStore(dataDir), { name: 'QA 1', pin: '2468' }, null);
    expect(lyco(['model', 'use', 'bench'], dataDir).stderr).toContain('The PIN of QA 1 is needed');
    expect(existsSync(path.join(dataDir, 'models'))).toBe(false);
  });

  it('keeps nothing of a model that is damaged, is not for the bench, or does not run', () => {
    const dataDir = scratchFolder();
    const damaged = modelFolder('damaged');
    appendFileSync(path.join(damaged, 'finder.onnx'), 'x');
    const { finder } = JSON.parse(readFileSync('models/bench/manifest.json', 'utf8'));
    for (const [model, cause] of [
      [damaged, 'finder.onnx does not match'],
      [modelFolder('plants', { side: 800 }), 'Model "plants" cannot serve the bench'],
      [
        modelFolder('coarse', { finder: { ...finder, stride: 16 } }),
        'Model "coarse" is refused: finder.onnx does not give',
      ],
    ]) {
      expect(lyco(['model', 'import', model], dataDir).stderr).toContain(cause);
    }
    expect(readdirSync(path.join(dataDir, 'models'))).toEqual([]);
  });
});
