import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { describe, expect, it } from 'vitest';
import { readAhead } from '@/main/engine/photos/photo-files';
import { drawnTray } from '../support/drawn';
import { gradeJson, scratchFolder } from '../support/lyco';

const { jpeg } = await drawnTray(1);
const fixture = (name: string) => path.resolve('test/fixtures/photos', name);
const saved = (save: (image: Sharp) => Sharp) => save(sharp(jpeg)).toBuffer();
const asJpeg = (image: Sharp) => image.jpeg({ quality: 95 });
const spliced = (bytes: Buffer, at: number, added: Buffer, removed = 0) =>
  Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);

/** As a camera writes it: Adobe RGB numbers and no profile, with EXIF that points through its own IFD to "R03". */
async function cameraAdobeRgb(): Promise<Buffer> {
  const tagged = await saved((image) => image.withIccProfile(fixture('adobe-rgb.icc')).png());
  const ifd = (entry: string) => `0100${entry}00000000`;
  const tiff = `49492a0008000000${ifd('69870400010000001a000000')}${ifd('05a00400010000002c000000')}${ifd('010002000400000052303300')}`;
  return spliced(
    await asJpeg(sharp(tagged, { ignoreIcc: true })).toBuffer(),
    2,
    Buffer.from(`ffe10046457869660000${tiff}`, 'hex'),
  );
}

function inFolder(files: Record<string, Buffer | string>): string {
  const folder = scratchFolder();
  for (const [name, bytes] of Object.entries(files)) writeFileSync(path.join(folder, name), bytes);
  return folder;
}

describe('photos as people save them', async () => {
  const files = {
    'turned.jpg': await saved((image) => asJpeg(image.rotate(270).withMetadata({ orientation: 6 }))),
    'mirrored.JPEG': await saved((image) => asJpeg(image.flop().withMetadata({ orientation: 2 }))),
    'p3.jpg': await saved((image) => asJpeg(image.withIccProfile('p3'))),
    'adobe.jpg': await saved((image) => asJpeg(image.withIccProfile(fixture('adobe-rgb.icc')))),
    '_DSC0001.JPG': await cameraAdobeRgb(),
    'progressive.jpg': await saved((image) => image.jpeg({ progressive: true, quality: 95 })),
    'odd-header.jpg': spliced(jpeg, jpeg.indexOf(Buffer.from([0xff, 0xc0])), Buffer.alloc(3)),
    'deep.png': await saved((image) => image.toColourspace('rgb16').png({ compressionLevel: 1 })),
    'deep-p3.tif': await saved((image) =>
      image.toColourspace('rgb16').withIccProfile('p3').tiff({ compression: 'none' }),
    ),
    'alpha.png': await saved((image) => image.ensureAlpha().png({ compressionLevel: 1 })),
    '番茄.WEBP': await saved((image) => image.webp({ quality: 95, effort: 0 })),
    'really-png.jpg': await saved((image) => image.png({ compressionLevel: 1 })),
  };
  const cmyk = await saved((image) => asJpeg(image.withIccProfile('cmyk')));
  const strays = { 'Thumbs.db': 'x', '.DS_Store': 'x', '._p3.jpg': 'x', '說明.txt': 'x' };
  const folder = inFolder({ ...files, ...strays, 'clean.jpg': jpeg, 'cmyk.jpg': cmyk });
  const { status, photos } = gradeJson([folder, '--blossom-end', 'down', '--mm-per-px', '0.5']);
  const fruitOf = (name: string) => photos.find(({ file }) => path.basename(file) === name).fruits;
  const worst = (name: string, trait: string) =>
    Math.max(...fruitOf('clean.jpg').map(({ traits }, i) => Math.abs(traits[trait] - fruitOf(name)[i].traits[trait])));

  it('passes over stray files', () => expect([status, photos.length]).toEqual([0, Object.keys(files).length + 2]));

  it.each(Object.keys(files))('%s grades like the clean one', (name) => {
    expect(fruitOf(name)).toHaveLength(12);
    expect(worst(name, 'hue')).toBeLessThan(1);
    expect(worst(name, 'chroma')).toBeLessThan(1.5);
    expect(worst(name, 'diameterMm')).toBeLessThan(0.7);
  });

  it('CMYK, whose inks cannot print every red, keeps the sizes and the ripeness', async () => {
    expect((await sharp(cmyk).metadata()).space).toBe('cmyk');
    expect(fruitOf('cmyk.jpg').map(({ ripeness }) => ripeness)).toEqual(
      fruitOf('clean.jpg').map(({ ripeness }) => ripeness),
    );
    expect(worst('cmyk.jpg', 'diameterMm')).toBeLessThan(0.7);
  });
});

describe('bad files', async () => {
  const half = (bytes: Buffer) => bytes.subarray(0, bytes.length / 2);
  const cases: [string, Buffer | string, string, string][] = [
    ['empty.jpg', '', 'damaged-photo', 'is empty'],
    ['half.jpg', half(jpeg), 'damaged-photo', 'Copy it again'],
    ['hole.jpg', spliced(jpeg, jpeg.length >> 1, Buffer.alloc(0), 4096), 'damaged-photo', 'Copy it again'],
    ['half.png', half(await saved((image) => image.png({ compressionLevel: 1 }))), 'damaged-photo', 'Copy it again'],
    ['half.tif', half(await saved((image) => image.tiff())), 'damaged-photo', 'Copy it again'],
    ['text.jpg', 'not a photo', 'unsupported-format', 'Save it as JPEG'],
    ['drawing.png', '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"/>', 'unsupported-format', 'SVG'],
    ['IMG_1.HEIC', readFileSync(fixture('red.heic')), 'unsupported-format', 'not read HEIC files. Save it as JPEG'],
    ['raw.dng', readFileSync(fixture('preview.dng')), 'unsupported-format', 'raw files'],
    ['bare-cmyk.jpg', await saved((image) => image.toColourspace('cmyk')), 'unsupported-format', 'Save it as RGB'],
    ['grey.jpg', await saved((image) => image.greyscale()), 'greyscale-photo', 'Use a colour photo'],
    ['tiny.png', await saved((image) => image.resize(8).png()), 'bad-input', 'too small'],
  ];
  const folder = inFolder({ ...Object.fromEntries(cases), 'clean.jpg': jpeg });
  mkdirSync(path.join(folder, 'nothing'));
  const names = [...cases.map(([name]) => name), 'nothing', 'missing.jpg', 'clean.jpg'];
  const { status, photos } = gradeJson(names.map((name) => path.join(folder, name)));

  it.each(cases.map(([name, , code, advice], i) => [name, code, advice, i] as const))(
    '%s gets %s',
    (_name, code, advice, i) => {
      expect(photos[i]).toEqual({
        file: expect.any(String),
        error: { code, message: expect.stringContaining(advice) },
      });
    },
  );

  it('do not keep the others from being graded', () => {
    expect([status, ...photos.slice(-3).map(({ error, fruits }) => error?.code ?? fruits.length)]).toEqual([
      1,
      'not-found',
      'not-found',
      12,
    ]);
  });
});

it('refuses 400 megapixels and 2 GB without holding either in memory', () => {
  const huge = Buffer.from(jpeg);
  huge.writeUInt32BE(0x4e204e20, huge.indexOf(Buffer.from([0xff, 0xc0])) + 5);
  const report = "process.on('exit', () => console.log(process.resourceUsage().maxRSS / 1000))";
  const folder = inFolder({ 'wide.jpg': huge, 'heavy.jpg': '', 'memory.cjs': report });
  truncateSync(path.join(folder, 'heavy.jpg'), 2e9);
  const args = [
    '-r',
    path.join(folder, 'memory.cjs'),
    'out/main/lyco.js',
    'grade',
    '--json',
    folder,
    '--data-dir',
    folder,
  ];
  const [heavy, wide, peakMb] = spawnSync(process.execPath, args, { encoding: 'utf8' })
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([heavy.error.code, wide.error.code]).toEqual(['too-large', 'too-large']);
  expect(peakMb).toBeLessThan(400);
});

it('does not decode a large photo while the last is still in use', async () => {
  const large = await sharp({ create: { width: 5000, height: 4200, channels: 3, background: 'red' } })
    .jpeg()
    .toBuffer();
  const folder = inFolder({ '1.jpg': large, '2.jpg': large });
  const events: string[] = [];
  for (const { file, photo } of readAhead(['1.jpg', '2.jpg'].map((name) => path.join(folder, name)))) {
    const isReady = await Promise.race([
      photo.then(() => true),
      Promise.resolve()
        .then()
        .then(() => false),
    ]);
    events.push(`${path.basename(file)} ${isReady ? 'ready' : 'awaited'}`);
    await photo;
    await new Promise((resolve) => setTimeout(resolve, 300));
  }
  expect(events).toEqual(['1.jpg awaited', '2.jpg awaited']);
});
