import { readdirSync } from 'node:fs';
import { polygonContains } from 'd3-polygon';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { type Calibration, checkBall, type Step, takeStep, uncalibrated } from '@/core/calibration/calibration';
import { benchAlarms } from '@/core/calibration/empty-bench';
import { findCard } from '@/core/calibration/find-card';
import { findMat, matSvg } from '@/core/calibration/mat';
import { deltaE, type Lab } from '@/core/colour/lab';
import type { Point } from '@/core/geometry/outline';
import { mean, standardDeviation, times } from '@/core/numbers';
import type { Picture } from '@/core/picture/picture';
import { between, seededRandom } from '@/core/random';
import { pictureOf } from '@/main/engine/photos/decode';
import { imageOf } from '@/main/engine/photos/encode';
import { readPhoto } from '@/main/engine/photos/photo-files';
import { segment } from '@/main/engine/vision/segment';
import { BENCH, benchFile, benchLabels } from '../support/photos';
import {
  ballAt,
  type Camera,
  COLOUR_CARD,
  DOTTED_MAT,
  type Ground,
  laid,
  linearOfLab,
  MARK,
  photograph,
  RED_SKIN,
  type Solid,
  seenAt,
} from '../support/ray-tracer';
import { openGrader } from '../support/real-fruit';

const grader = await openGrader();
const SMALL: Camera = {
  width: 1280,
  height: 720,
  heightMm: 450,
  viewDegrees: 62,
  tiltDegrees: 3,
  headingDegrees: 40,
  distortion: -0.1,
  offset: [6, -4],
};
const CARD_STEP: Step = { kind: 'card', edition: 'after-2014' };

async function calibrate(steps: [Step, Picture][], from?: Calibration): Promise<Calibration> {
  let calibration = from ?? uncalibrated(steps[0][1]);
  for (const [step, picture] of steps)
    calibration = takeStep(calibration, step, picture, step.kind === 'ball' ? await outlinesIn(picture) : []);
  return calibration;
}

const outlinesIn = async (picture: Picture) => (await segment(grader.networks, picture)).map(({ outline }) => outline);
const grade = (picture: Picture, calibration: Calibration) =>
  grader.grade(picture, { convention: 'down', presentation: 'whole', calibration });

/** The mat in the centre and in two opposite corners. */
function matSteps(camera: Camera): [Step, Picture][] {
  return [0.5, 0.17, 0.83].map((share, i) => {
    const mat = laid(DOTTED_MAT, ...seenAt(camera, share * camera.width, share * camera.height), 7 * i);
    return [{ kind: 'mat', barMm: 200, add: i > 0 }, photograph(camera, [mat])];
  });
}

describe('millimetres (ray-traced, so synthetic)', () => {
  it('95% of diameters from 15 to 90 mm are within 0.5 mm or 1%, anywhere in the frame', async () => {
    const random = seededRandom(4);
    const [misses, lengthErrors]: number[][] = [[], []];
    for (const [heightMm, tiltDegrees, by] of [
      [350, 0, 'height'],
      [450, 10, 'ball'],
      [580, 5, 'ball'],
      [700, 9, 'height'],
    ] as const) {
      const camera = {
        ...SMALL,
        width: 1920,
        height: 1080,
        heightMm,
        tiltDegrees,
        headingDegrees: between(random, 0, 360),
        distortion: between(random, -0.15, 0.05),
      };
      const ball = photograph(camera, [], by === 'ball' ? [ballAt(camera, [960, 540], 57.2)] : []);
      // A tape measure is a centimetre out.
      const calibration = await calibrate([
        ...matSteps(camera),
        [{ kind: by, mm: by === 'ball' ? 57.2 : heightMm + 10 }, ball],
      ]);
      const [columns, rows] = heightMm < 500 ? [3, 2] : [6, 2];
      for (let shot = 0; shot < (heightMm < 500 ? 3 : 2); shot++) {
        const diameters = times(columns * rows, () => between(random, 15, 90));
        // The outer fruit lie as near the frame's edge as they can without being cut.
        const spread = diameters.map((diameterMm, i): Point => {
          const margin = 20 + (1500 * diameterMm) / heightMm;
          return [
            margin + ((i % columns) * (1920 - 2 * margin)) / (columns - 1),
            margin + (Math.floor(i / columns) * (1080 - 2 * margin)) / (rows - 1),
          ];
        });
        const solids = diameters.map((diameterMm, i) => {
          const lengthMm = diameterMm * between(random, 0.9, diameterMm < 60 ? 1.4 : 1.05);
          return ballAt(camera, spread[i], diameterMm, { lengthMm, angle: Math.PI / 2 + between(random, -0.3, 0.3) });
        });
        const fruits = await grade(
          await pictureOf(
            sharp(
              await imageOf(photograph(camera, [], solids))
                .blur(0.7)
                .jpeg({ quality: 88 })
                .toBuffer(),
            ),
          ),
          calibration,
        );
        for (const [i, { diameterMm, lengthMm }] of solids.entries()) {
          const size = fruits.find(({ outline }) => polygonContains(outline, spread[i]))?.size.value;
          misses.push(size ? Math.abs(size.diameterMm - diameterMm) / Math.max(0.5, 0.01 * diameterMm) : Infinity);
          if (size?.lengthMm) lengthErrors.push(Math.abs(size.lengthMm / lengthMm - 1));
        }
      }
    }
    const within = misses.filter((miss) => miss <= 1).length;
    console.log(
      `Diameters within tolerance: ${within} of ${misses.length}; mean length error ${(100 * mean(lengthErrors)).toFixed(2)}%`,
    );
    expect(within / misses.length).toBeGreaterThanOrEqual(0.95);
    expect(mean(lengthErrors)).toBeLessThan(0.01);
  });

  it('gives no size without a height or beyond the mat, finds the height from a tilted mat, and checks a ball', async () => {
    const [centre] = matSteps({ ...SMALL, heightMm: 700 });
    const far = { ...SMALL, heightMm: 700 };
    const balls = photograph(far, [], [ballAt(far, [80, 80], 60), ballAt(far, [640, 360], 60)]);
    const scaled = await calibrate([centre]);
    expect((await grade(balls, scaled)).map(({ size }) => size.reason)).toEqual(['no-height', 'no-height']);
    await expect(calibrate([[{ kind: 'tilt' }, centre[1]]], scaled)).rejects.toThrow('too level');

    const propped = { ...far, heightMm: 550, tiltDegrees: 22 };
    const whole = await calibrate(
      [[{ kind: 'tilt' }, photograph(propped, [laid(DOTTED_MAT, ...seenAt(propped, 640, 360), 0)])]],
      scaled,
    );
    expect(
      Math.abs((whole.gauge?.kind === 'camera' && whole.gauge.place ? whole.gauge.place[2] : 0) - 700),
    ).toBeLessThan(25);
    expect((await grade(balls, whole)).map(({ size }) => size.reason)).toEqual(['beyond-mat', undefined]);
    const ball = await outlinesIn(photograph(far, [], [ballAt(far, [640, 360], 60)]));
    expect([60, 58].map((mm) => checkBall(whole, ball, mm))).toMatchObject([
      { place: 'centre', passed: true },
      { passed: false },
    ]);
  });

  it.each(['a4', 'letter'] as const)('the printable %s mat is found whole, at its printed scale', async (paper) => {
    const knots = findMat(await pictureOf(sharp(Buffer.from(matSvg(paper)), { density: 100 })), 194);
    const spans = [0, 1].map(
      (axis) => Math.max(...knots.map(({ grid }) => grid[axis])) - Math.min(...knots.map(({ grid }) => grid[axis])),
    );
    expect(knots).toHaveLength(17 * 11);
    expect(Math.max(...spans)).toBeCloseTo(240 * 0.97);
  });
});

describe('colour (ray-traced, so synthetic)', () => {
  const marks = (
    [
      [90, 90],
      [1190, 90],
      [90, 630],
      [1190, 630],
    ] as Point[]
  ).map((at) => laid(MARK, ...seenAt(SMALL, ...at), 0));
  const cardAt = (degrees: number) => laid(COLOUR_CARD, ...seenAt(SMALL, 500, 360), degrees);
  const withCard = (camera: Camera, over: Ground[] = [], solids: Solid[] = []) =>
    photograph(camera, [...over, cardAt(20), ...marks], solids);
  const labOf = async (picture: Picture, calibration: Calibration): Promise<Lab[]> =>
    (await grade(picture, calibration)).map(({ colour: { value } }) => [
      value?.lightness ?? 0,
      value?.a ?? 0,
      value?.b ?? 0,
    ]);

  it('the same fruit reads within ΔE00 2 under warm, cool and dim light, in the centre and in a corner', async () => {
    const [readings, errors]: [Lab[], number[]] = [[], []];
    for (const light of [
      [1, 1, 1],
      [1.05, 0.8, 0.5],
      [0.7, 0.85, 1.05],
      [0.35, 0.35, 0.35],
    ] as const) {
      const camera: Camera = { ...SMALL, light: [...light], vignette: 0.35 };
      const picture = withCard(camera, [], [ballAt(camera, [800, 300], 50), ballAt(camera, [1050, 520], 50)]);
      const calibration = await calibrate([
        [{ kind: 'bench' }, photograph(camera, marks)],
        [CARD_STEP, picture],
      ]);
      errors.push(calibration.colour?.error?.mean ?? Infinity);
      readings.push(...(await labOf(picture, calibration)));
    }
    const furthest = Math.max(...readings.flatMap((a) => readings.map((b) => deltaE(a, b))));
    console.log(
      `Simulated light: card ΔE00 up to ${Math.max(...errors).toFixed(2)}; one fruit within ${furthest.toFixed(2)}`,
    );
    expect([readings.length, furthest < 2, Math.max(...errors) <= 3]).toEqual([8, true, true]);
  });

  it('the card gives the same fit at any rotation, mirrored, or from its corners', async () => {
    const picture = withCard(SMALL);
    const place = findCard(picture);
    const corners = [5, 23, 18, 0].map((patch) => place?.(patch) ?? [0, 0]) as Point[];
    const views = [
      ...[0, 45, 90, 180, 270].map((degrees) => photograph(SMALL, [cardAt(degrees)])),
      await pictureOf(imageOf(picture).flop()),
    ];
    const fits = await Promise.all([
      ...views.map((view) => calibrate([[CARD_STEP, view]])),
      calibrate([[{ ...CARD_STEP, corners } as Step, picture]]),
    ]);
    for (const { colour } of fits) expect(colour?.error?.mean).toBeCloseTo(fits[0].colour?.error?.mean ?? 0, 0);
  });

  it('a QR label beside the card is not taken for it', async () => {
    const code: Ground = (x, y) =>
      Math.max(Math.abs(x), Math.abs(y)) > 50
        ? undefined
        : Math.sin(Math.floor(x / 8) * 7 + Math.floor(y / 8) ** 2) > 0
          ? [0.02, 0.02, 0.02]
          : [0.8, 0.8, 0.8];
    const label = laid(code, ...seenAt(SMALL, 830, 360), 20);
    expect((await calibrate([[CARD_STEP, withCard(SMALL, [label])]])).colour?.error?.mean).toBeLessThan(3);
    expect(findCard(photograph(SMALL, [label]))).toBeUndefined();
  });

  const over = (inside: (x: number, y: number) => boolean, grey: number) =>
    laid((x, y) => (inside(x, y) ? [grey, grey, grey] : undefined), ...seenAt(SMALL, 500, 360), 20);
  it.each([
    [
      'with a row covered',
      () => withCard(SMALL, [over((x, y) => Math.abs(x) < 70 && y > 0 && y < 20, 0.7)]),
      /covered|Uncover/,
    ],
    ['with glare', () => withCard(SMALL, [over((x, y) => Math.hypot(x - 8, y - 8) < 5, 0.9)]), /glare/],
    ['that is overexposed', () => withCard({ ...SMALL, light: [1.4, 1.4, 1.4] }), /overexposed/],
  ])('a card %s is refused', async (_what, picture, cause) => {
    await expect(calibrate([[CARD_STEP, picture()]])).rejects.toThrow(cause);
  });

  it('a grey patch alone takes out most of a colour cast', async () => {
    const pictures = [SMALL, { ...SMALL, light: [1.2, 1, 0.65] } as Camera].map((camera) =>
      photograph(camera, [], [ballAt(camera, [800, 300], 50)]),
    );
    const [[neutral], [cast]] = await Promise.all(pictures.map((picture) => labOf(picture, uncalibrated(picture))));
    const [balanced] = await labOf(pictures[1], await calibrate([[{ kind: 'grey', at: [200, 200] }, pictures[1]]]));
    expect(deltaE(balanced, neutral)).toBeLessThan(deltaE(cast, neutral) / 2);
  });

  it('shares of skin are within 5 points, and give the USDA class', async () => {
    const [green, yellow, pink] = [linearOfLab(58, -18, 32), linearOfLab(62, 2, 42), linearOfLab(55, 20, 36)];
    const wedges =
      (...colours: (typeof RED_SKIN)[]) =>
      ([x, y]: number[]) =>
        colours[Math.floor(((Math.atan2(y, x) / Math.PI + 1) / 2) * colours.length) % colours.length];
    const skins = [
      wedges(green),
      wedges(green, green, green, green, yellow),
      wedges(green, yellow, pink, pink),
      wedges(yellow, pink, RED_SKIN, RED_SKIN, RED_SKIN),
      wedges(RED_SKIN),
    ];
    const camera = { ...SMALL, heightMm: 900, viewDegrees: 30, tiltDegrees: 0 };
    const calibration = await calibrate([[CARD_STEP, photograph(camera, [laid(COLOUR_CARD, 0, 0, 0)])]]);
    const solids = skins.map((skin, i) => ballAt(camera, [640 + (i - 2) * 150, 360], 45, { skin }));
    const fruits = await grade(photograph(camera, [], solids), calibration);
    const truth = [
      [100, 0, 0, 0],
      [80, 20, 0, 0],
      [25, 25, 50, 0],
      [0, 20, 20, 60],
      [0, 0, 0, 100],
    ];
    const misses = fruits.flatMap(({ colour: { value } }, i) =>
      [value?.greenShare, value?.yellowShare, value?.pinkShare, value?.redShare].map((share = 0, k) =>
        Math.abs(share - truth[i][k]),
      ),
    );
    console.log(`Shares of skin: within ${Math.max(...misses).toFixed(1)} points`);
    expect(Math.max(...misses)).toBeLessThanOrEqual(5);
    expect(fruits.map(({ usdaClass, ripeness }) => `${usdaClass} ${ripeness}`)).toEqual([
      'green unripe',
      'turning unripe',
      'pink half-ripe',
      'light-red half-ripe',
      'red ripe',
    ]);
  });

  it('a moved camera stops sizes, and a 10% change in light stops colour', async () => {
    const calibration = {
      ...(await calibrate([[{ kind: 'bench' }, photograph(SMALL, marks)]])),
      gauge: { kind: 'flat', mmPerPx: 1 } as const,
    };
    const fruit = [ballAt(SMALL, [640, 360], 50)];
    const reasons = async (camera: Camera) => {
      const [{ size, colour }] = await grade(photograph(camera, marks, fruit), calibration);
      return [size.reason, colour.reason];
    };
    expect(await reasons(SMALL)).toEqual([undefined, undefined]);
    expect(await reasons({ ...SMALL, tiltDegrees: 3.15 })).toEqual(['camera-moved', undefined]);
    expect(await reasons({ ...SMALL, light: [0.9, 0.9, 0.9] })).toEqual([undefined, 'light-changed']);
    expect(await reasons({ ...SMALL, tiltDegrees: 8 })).toEqual(['marks-hidden', 'marks-hidden']);
    expect(benchAlarms(photograph(SMALL, marks.slice(2)), calibration.marks)).toEqual([]);
    await expect(calibrate([[{ kind: 'bench' }, withCard(SMALL, [laid(DOTTED_MAT, 0, 0, 0)])]])).rejects.toThrow(
      'still on the bench',
    );
  });
});

describe.skipIf(!BENCH)('calibration on real photos (needs LYCO_BENCH_PHOTOS)', () => {
  it('finds the card in every photo, with a mean leave-one-out ΔE00 of at most 4.5', async () => {
    const errors: number[] = [];
    for (const name of readdirSync(benchFile('colorchecker-jtvd')).filter((each) => each.endsWith('.jpg'))) {
      const { picture } = await readPhoto(benchFile(`colorchecker-jtvd/${name}`));
      errors.push((await calibrate([[CARD_STEP, picture]])).colour?.error?.mean ?? Infinity);
    }
    console.log(`Real cards: ΔE00 ${errors.map((error) => error.toFixed(2)).join(', ')}`);
    expect(errors).toHaveLength(9);
    expect(Math.max(...errors)).toBeLessThanOrEqual(4.5);
  });

  it('sizes on a 300 dpi scan agree with its ruler', async () => {
    const { picture } = await readPhoto(benchFile('ta-lite/tomatoes1.jpg'));
    const fruits = await grade(picture, await calibrate([[{ kind: 'scan', dpi: 300 }, picture]]));
    // Model-labelled from the scan: the ruler's 22 cm and 8 cm ticks, and the top row's left and right edges.
    const mmPerPx = 140 / (1780.5 - 140);
    const widthsPx = [302, 284, 288, 264];
    const ratios = widthsPx.map((px, i) => (fruits[i].box[2] * 25.4) / 300 / (px * mmPerPx));
    console.log(`Scan against its ruler: ${ratios.map((ratio) => ratio.toFixed(3)).join(', ')}`);
    expect(fruits.filter(({ size }) => size.value)).toHaveLength(16);
    for (const ratio of ratios) expect(Math.abs(ratio - 1)).toBeLessThan(0.02);
  });

  it('one fruit’s diameter varies by under a tenth across top views scaled by a coin', async () => {
    const labels = benchLabels();
    for (const id of ['ecustfd-001', 'ecustfd-002']) {
      const diameters: number[] = [];
      for (const { file_name, coin_box = [] } of labels.filter(
        (label) => label.fruit_id === id && label.view === 'top',
      )) {
        const { picture } = await readPhoto(benchFile(file_name));
        const [fruit] = await grade(picture, {
          ...uncalibrated(picture),
          gauge: { kind: 'flat', mmPerPx: 50 / (coin_box[2] + coin_box[3]) },
        });
        diameters.push(fruit.size.value?.diameterMm ?? Number.NaN);
      }
      console.log(
        `${id}: ${diameters.length} views, ${mean(diameters).toFixed(1)} mm, SD ${standardDeviation(diameters).toFixed(1)}`,
      );
      expect(standardDeviation(diameters) / mean(diameters)).toBeLessThan(0.1);
    }
  });
});
