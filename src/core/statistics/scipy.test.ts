import { describe, expect, it } from 'vitest';
import scipy from '../../../test/golden/scipy.json';
import { sum, times } from '../numbers';
import { agreementOf } from './agreement';
import { controlChart } from './control-chart';
import { LIKELY_OFF_TYPE, rankOffTypes } from './off-types';
import { repeatabilityOf } from './repeatability';
import { shareInterval } from './share-interval';
import { sideBySide } from './side-by-side';

const near = (values, digits = 8) => values.map((value) => expect.closeTo(value, digits));

describe('beside SciPy', () => {
  it.each(scipy.shareIntervals)('the confidence sequence for $off of $count', ({ off, count, interval }) => {
    expect(shareInterval(off, count)).toEqual(near(interval));
  });

  it.each(scipy.agreements)('kappa and agreement on $classes classes', ({ pairs, classes, ...expected }) => {
    expect(agreementOf(pairs, classes)).toMatchObject({
      kappa: expect.closeTo(expected.kappa, 10),
      kappaInterval: near(expected.kappaInterval, 6),
      sameInterval: near(expected.sameInterval),
    });
  });

  it.each(scipy.repeatabilities)('repeatability', ({ pairs, ...expected }) => {
    const figures = ({ deviation, limit, intraclass, biasInterval }) => [deviation, limit, intraclass, ...biasInterval];
    expect(figures(repeatabilityOf(pairs))).toEqual(near(figures(expected)));
  });

  it('lots side by side', () => {
    const { samples, means, deviations, quartiles, differences } = scipy.sideBySide;
    const sides = sideBySide(samples);
    expect(sides.map(({ mean }) => mean)).toEqual(near(means));
    expect(sides.map(({ deviation }) => deviation)).toEqual(near(deviations));
    expect(sides.flatMap((side) => [side.quartiles[0], side.median, side.quartiles[1]])).toEqual(
      near(quartiles.flat()),
    );
    expect(sides.slice(1).flatMap(({ difference }) => difference.interval)).toEqual(near(differences.flat()));
    expect(sides.map(({ bins }) => sum(bins.map(({ count }) => count)))).toEqual(samples.map(({ length }) => length));
  });

  it('control limits', () => {
    const { low, centre, high, signals } = controlChart(scipy.controlChart.values);
    expect([low, centre, high]).toEqual(near(scipy.controlChart.limits));
    expect(signals.flatMap((signal, i) => (signal === 'beyond' ? [i] : []))).toEqual([17]);
  });

  it('off-types', () => {
    const ranked = rankOffTypes(scipy.offTypes.values.map((shapeIndex) => ({ shapeIndex })));
    expect(ranked.map(({ score }) => score)).toEqual(near(ranked.map(({ index }) => scipy.offTypes.scores[index])));
    expect(ranked.filter(({ score }) => score > LIKELY_OFF_TYPE).map(({ index }) => index)).toEqual([7, 41]);
  });
});

describe('where a figure has no meaning, there is none', () => {
  it('kappa of one class, and its interval when all agree', () => {
    const agreeing = (classes) =>
      agreementOf(
        times(9, (i) => [i % classes, i % classes]),
        5,
      );
    expect(agreeing(1)).toMatchObject({ kappa: null, kappaInterval: null, same: 9 });
    expect(agreeing(3)).toMatchObject({ kappa: 1, kappaInterval: null });
    expect(agreementOf([], 5)).toBeNull();
  });

  it('limits from too few lots, and signals from equal ones', () => {
    expect(controlChart([1, 2, 3, 4, 5, 6, 7])).toBeNull();
    expect(controlChart(times(20, () => 0.1)).signals).toEqual(times(20, () => null));
  });

  it('an empty lot or a single fruit beside others', () => {
    const [first, empty, single] = sideBySide([[5, 5], [], [5]]);
    expect([first.bins[0].count, empty, single.difference]).toEqual([2, null, null]);
  });

  it('off-types in a very even lot', () => {
    const [oddest] = rankOffTypes(times(30, (i) => ({ shapeIndex: i ? 1 : 1.02 })));
    expect(oddest).toMatchObject({ index: 0, score: expect.closeTo(0.67, 2) });
  });
});

it('lets no bad lot hide by widening the limits', () => {
  const { signals } = controlChart([55.2, 53.8, 56.3, 55.2, 40.9, 54.5, 52.8, 56.9, 53.8]);
  expect(signals).toEqual(times(9, (i) => (i === 4 ? 'beyond' : null)));
});

it('signals the eighth lot in a row on one side', () => {
  const values = [...times(12, (i) => (i % 2 ? 8 : 10)), ...times(8, (i) => 11 + (i % 2))];
  expect(controlChart(values).signals).toEqual([...times(19, () => null), 'run']);
});
