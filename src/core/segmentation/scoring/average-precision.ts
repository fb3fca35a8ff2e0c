import { mean, times } from '../../numbers';
import { type Guess, matchGuesses, type Overlap, type Truth } from './match';

const LEAST_OVERLAPS = times(10, (i) => 0.5 + i * 0.05);
const RECALLS = times(101, (i) => i * 0.01);

interface Outcome {
  score: number;
  /** For each of LEAST_OVERLAPS. Undefined within a crowd. */
  isRight: (boolean | undefined)[];
}

function precisionOverRecalls(ranked: boolean[], truthCount: number): number {
  let right = 0;
  const curve = ranked.map((isRight, i) => {
    right += Number(isRight);
    return { recall: right / truthCount, precision: right / (i + 1) };
  });
  for (let i = curve.length - 2; i >= 0; i--) curve[i].precision = Math.max(curve[i].precision, curve[i + 1].precision);
  return mean(RECALLS.map((least) => curve.find(({ recall }) => recall >= least)?.precision ?? 0));
}

/** COCO's average precision, without its cap of 100 guesses a photo. */
export class AveragePrecision {
  private readonly classes: { truthCount: number; outcomes: Outcome[] }[];

  constructor(
    classCount: number,
    private readonly overlap: Overlap,
  ) {
    this.classes = times(classCount, () => ({ truthCount: 0, outcomes: [] }));
  }

  /** The guesses come surest first. */
  add(allGuesses: readonly Guess[], allTruths: readonly Truth[]): void {
    this.classes.forEach((tally, label) => {
      const guesses = allGuesses.filter((guess) => guess.label === label);
      const truths = allTruths.filter((truth) => truth.label === label);
      const overlaps = guesses.map((guess) => truths.map((truth) => this.overlap(guess, truth)));
      const matches = LEAST_OVERLAPS.map((least) => matchGuesses(overlaps, truths, least));
      tally.truthCount += truths.filter(({ isCrowd }) => !isCrowd).length;
      guesses.forEach(({ score }, i) => {
        const isRight = matches.map((matched) => (truths[matched[i]]?.isCrowd ? undefined : matched[i] >= 0));
        tally.outcomes.push({ score, isRight });
      });
    });
  }

  /** Over overlaps of 0.5 to 0.95, and at 0.5 alone. Classes that have no labels are left out. */
  result(): { ap: number; ap50: number } | null {
    const labelled = this.classes.filter(({ truthCount }) => truthCount);
    const table = labelled.map(({ truthCount, outcomes }) => {
      const ranked = outcomes.toSorted((a, b) => b.score - a.score);
      return LEAST_OVERLAPS.map((_least, i) =>
        precisionOverRecalls(
          ranked.flatMap(({ isRight }) => isRight[i] ?? []),
          truthCount,
        ),
      );
    });
    return table.length ? { ap: mean(table.flat()), ap50: mean(table.map(([first]) => first)) } : null;
  }
}
