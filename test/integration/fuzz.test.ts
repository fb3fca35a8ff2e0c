import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { LycoError } from '@/contract/errors';
import { FEATURE_NAMES } from '@/core/shape/features';
import { readBlossomEnd } from '@/core/shape/note-forest';
import { decodePhoto } from '@/main/engine/photos/decode';
import { sha256Of } from '@/main/engine/sha256';
import { DEFAULT_FOREST_FILE, parseForest } from '@/main/engine/shape/forest-file';
import { checkModelFiles } from '@/main/engine/vision/manifest';
import { drawnTray } from '../support/drawn';

const settings = (runs: number) => ({
  seed: Number(process.env.LYCO_FUZZ_SEED ?? 1),
  numRuns: runs * Number(process.env.LYCO_FUZZ_TIMES ?? 1),
});

const oddValue = fc.oneof(
  fc.constantFrom(undefined, null, -1, 0, 1, 0.5, 1e308, -1e308, 2 ** 32, '', '../x.onnx', [], {}),
  fc.integer({ min: -3, max: 40 }),
  fc.jsonValue({ maxDepth: 1 }),
);

/** Walks down by `steps`, as far as they reach, and replaces what is there. */
function replaced(value, [step, ...rest]: number[], by: unknown): unknown {
  const keys = value && typeof value === 'object' ? Object.keys(value) : [];
  if (step === undefined || !keys.length) return by;
  const key = keys[step % keys.length];
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: replaced(value[key], rest, by) });
}

function spoiltBytes(bytes: Buffer, within = bytes.length): fc.Arbitrary<Buffer> {
  const edit = fc.tuple(fc.noBias(fc.nat(Math.min(within, bytes.length) - 1)), fc.nat(255));
  const edited = fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => {
    const copy = Buffer.from(bytes);
    for (const [at, byte] of edits) copy[at] = byte;
    return copy;
  });
  return fc.oneof(
    { arbitrary: edited, weight: 4 },
    { arbitrary: fc.nat(bytes.length).map((end) => bytes.subarray(0, end)), weight: 1 },
  );
}

function spoiltJson(sound: object): fc.Arbitrary<Buffer> {
  const steps = fc.array(fc.noBias(fc.nat(999)), { minLength: 1, maxLength: 6 });
  const changed = fc.tuple(steps, oddValue).map(([path, by]) => Buffer.from(JSON.stringify(replaced(sound, path, by))));
  return fc.oneof(
    { arbitrary: changed, weight: 3 },
    { arbitrary: spoiltBytes(Buffer.from(JSON.stringify(sound))), weight: 1 },
  );
}

/** Every input is either used soundly or refused with one of our own errors, and the run must see both. */
async function fuzz(inputs: fc.Arbitrary<Buffer>, runs: number, use: (bytes: Buffer) => Promise<void>): Promise<void> {
  const outcomes = new Set<string>();
  const refused = (error: unknown) => (error instanceof LycoError ? 'refused' : Promise.reject(error));
  const property = fc.asyncProperty(
    inputs,
    async (bytes) => void outcomes.add(await use(bytes).then(() => 'used', refused)),
  );
  await fc.assert(property, settings(runs));
  expect([...outcomes].sort()).toEqual(['refused', 'used']);
}

it('a spoilt forest is refused, or gives a note on the scale with a confidence', () => {
  const whole = JSON.parse(readFileSync(DEFAULT_FOREST_FILE, 'utf8'));
  const tree = {
    feature: [0, 1, -1, -1, -1],
    threshold: [0, 0.5, 0, 0, 0],
    next: [1, 3, 0, 1, 2],
    values: [1, 3.5, 5],
  };
  return fuzz(spoiltJson({ ...whole, trees: [tree, tree] }), 3000, async (bytes) => {
    const forest = parseForest(bytes.toString(), 'fuzzed');
    for (const value of [-9, 0, 0.3, 9]) {
      const { note, score, confidence } = readBlossomEnd(
        forest,
        FEATURE_NAMES.map(() => value),
      );
      expect([[1, 2, 3, 4, 5].includes(note), score >= 1 && score <= 5, confidence >= 0 && confidence <= 1]).toEqual([
        true,
        true,
        true,
      ]);
    }
  });
});

it('a spoilt manifest is refused, or reads only its own folder and lays whole cells over its input', () => {
  const graph = Buffer.from('graph');
  const sound = JSON.parse(readFileSync('models/bench/manifest.json', 'utf8'));
  for (const entry of [sound.finder, sound.outliner]) entry.sha256 = sha256Of(graph);
  return fuzz(spoiltJson(sound), 3000, async (bytes) => {
    const { manifest, files } = await checkModelFiles('fuzzed', async (file) =>
      file === 'manifest.json' ? bytes : graph,
    );
    expect(Object.keys(files).filter((name) => /[\\/]|\.\./.test(name))).toEqual([]);
    if (manifest.kind === 'two-stage') expect(manifest.finder.sideMultiple % manifest.finder.stride).toBe(0);
  });
});

it.each(['jpeg', 'png', 'tiff', 'webp'] as const)(
  'a spoilt %s is refused, or decodes to a whole picture',
  async (format) => {
    const photo = await sharp((await drawnTray(1)).jpeg)
      .resize(48)
      .toFormat(format)
      .toBuffer();
    await fuzz(
      fc.oneof({ arbitrary: spoiltBytes(photo), weight: 20 }, { arbitrary: fc.constant(photo), weight: 1 }),
      100,
      async (bytes) => {
        const { width, height, data } = await decodePhoto(bytes);
        expect(data.length).toBe(width * height * 4);
      },
    );
  },
);
