import { describe, expect, it } from 'vitest';
import { bounds, distance, type Outline } from '../geometry/outline';
import { mean, times } from '../numbers';
import { blankPicture } from '../picture/picture';
import { refineEdge } from './refine-edge';
import { withoutCoveredOutlines } from './suppress';
import { traceLogits } from './trace';

const circle = (x: number, y: number, radius: number): Outline =>
  times(256, (i) => [x + radius * Math.cos((i * Math.PI) / 128), y + radius * Math.sin((i * Math.PI) / 128)]);

describe('tracing logits', () => {
  const discs = (...all: number[][]) =>
    Float32Array.from(
      times(64 * 64, (i) =>
        Math.max(...all.map(([x, y, r]) => r - distance([x, y], [(i % 64) + 0.5, (i >> 6) + 0.5]))),
      ),
    );

  it('finds the zero line to a fraction of a cell, on the largest blob', () => {
    const outline = traceLogits(discs([30.3, 33.6, 20.2], [58, 6, 4]), 64, [100, 200, 128, 128]) ?? [];
    expect(outline).toHaveLength(256);
    for (const point of outline) expect(distance(point, [160.6, 267.2])).toBeCloseTo(40.4, 1);
  });

  it('gives nothing for an empty mask', () => {
    expect(traceLogits(new Float32Array(64 * 64).fill(-5), 64, [0, 0, 64, 64])).toBeUndefined();
  });
});

describe('refining an edge', () => {
  const disc = blankPicture(300, 300);
  for (let i = 0; i < 300 * 300; i++) {
    const cover = Math.min(1, Math.max(0, 100.8 - distance([150, 150], [(i % 300) + 0.5, Math.floor(i / 300) + 0.5])));
    disc.data.set([200, 200 - 160 * cover, 200 - 170 * cover, 255], i * 4);
  }

  it.each([97.5, 100, 103])('moves a radius of %d to the true 100.3', (radius) => {
    const errors = refineEdge(disc, circle(150.7, 149.5, radius)).map((point) =>
      Math.abs(distance(point, [150, 150]) - 100.3),
    );
    expect(mean(errors)).toBeLessThan(0.2);
  });

  it('leaves an outline alone where the picture shows no edge', () => {
    expect(refineEdge(disc, circle(150, 150, 40))).toEqual(circle(150, 150, 40));
  });
});

it('drops an outline that lies on a surer one, and keeps one that only touches it', () => {
  const instance = (outline: Outline, score: number) => ({ outline, score, box: bounds(outline) });
  const all = [instance(circle(10, 0, 20), 0.7), instance(circle(0, 0, 50), 0.9), instance(circle(95, 0, 50), 0.8)];
  expect(withoutCoveredOutlines(all, 0.5).map(({ score }) => score)).toEqual([0.9, 0.8]);
});
