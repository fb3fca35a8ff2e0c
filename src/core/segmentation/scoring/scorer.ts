import { distance, type Outline, type Point } from '../../geometry/outline';
import { indexOfMax, mean, median } from '../../numbers';
import type { Size } from '../../picture/picture';
import { AveragePrecision } from './average-precision';
import { ClassOverlap } from './class-overlap';
import { type Guess, matchGuesses, overlapOfBoxes, overlapOfMasks, type Truth } from './match';

export interface LabelledPhoto extends Size {
  file: string;
  /** How many things it shows. More than its truths where not all of them are drawn. */
  count: number;
  /** Absent unless every thing is drawn. */
  truths?: Truth[];
}

const LEAST_OVERLAP = 0.5;

const medianOrNull = (values: number[]) => (values.length ? median(values) : null);
const meanOrNull = (values: number[]) => (values.length ? mean(values) : null);

/** How far the outline reaches past the true tip, as a share of the fruit's length. */
function tipError(outline: Outline, [stem, tip]: [Point, Point]): number {
  const along = ([x, y]: Point) => (x - tip[0]) * (tip[0] - stem[0]) + (y - tip[1]) * (tip[1] - stem[1]);
  return Math.max(...outline.map(along)) / distance(stem, tip) ** 2;
}

/** As detectors do for COCO's AP, a guess is entered in each class, at its score times that class's probability. */
function inEveryClass(guesses: Guess[]): Guess[] {
  const entries = (guess: Guess) =>
    guess.classShares?.map((share, label) => ({ ...guess, label, score: guess.score * share }));
  return guesses.flatMap((guess) => entries(guess) ?? guess).sort((a, b) => b.score - a.score);
}

/** Adds up a model's scores photo by photo. Each is null when the labels cannot tell it. */
export class Scorer {
  private readonly tally = { photos: 0, drawnPhotos: 0, labelled: 0, matched: 0, extra: 0 };
  private readonly wrongCounts: { file: string; labelled: number; found: number }[] = [];
  private readonly outlineOverlaps: number[] = [];
  private readonly tipErrors: number[] = [];
  private readonly boxes: AveragePrecision;
  private readonly masks: AveragePrecision;
  private readonly likeliestMasks: AveragePrecision;
  private readonly pixels: ClassOverlap;

  constructor(private readonly classes: readonly string[]) {
    this.boxes = new AveragePrecision(classes.length, overlapOfBoxes);
    this.masks = new AveragePrecision(classes.length, overlapOfMasks);
    this.likeliestMasks = new AveragePrecision(classes.length, overlapOfMasks);
    this.pixels = new ClassOverlap(classes.length);
  }

  add(photo: LabelledPhoto, found: readonly Guess[]): void {
    const { file, count, truths } = photo;
    const guesses = found.toSorted((a, b) => b.score - a.score);
    const counted = truths ? this.addMatches(guesses, truths) : guesses.length;
    this.tally.photos++;
    if (counted !== count) this.wrongCounts.push({ file, labelled: count, found: counted });
    if (!truths) return;
    const everyClass = inEveryClass(guesses);
    this.boxes.add(everyClass, truths);
    if (!truths.every(({ mask }) => mask)) return;
    this.masks.add(everyClass, truths);
    this.likeliestMasks.add(
      everyClass.filter(({ label, classShares }) => !classShares || label === indexOfMax(classShares)),
      truths,
    );
    this.pixels.add(guesses, truths, photo);
  }

  /** Whatever their classes. Gives the number of guesses that lie outside crowds. */
  private addMatches(guesses: Guess[], truths: Truth[]): number {
    const overlaps = guesses.map((guess) => truths.map((truth) => overlapOfMasks(guess, truth)));
    const matches = matchGuesses(overlaps, truths, LEAST_OVERLAP);
    this.tally.drawnPhotos++;
    this.tally.labelled += truths.filter(({ isCrowd }) => !isCrowd).length;
    matches.forEach((match, i) => {
      const [truth, { outline }] = [truths[match], guesses[i]];
      if (!truth) this.tally.extra++;
      if (!truth || truth.isCrowd) return;
      this.tally.matched++;
      if (truth.isOccluded || !truth.mask) return;
      this.outlineOverlaps.push(overlaps[i][match]);
      if (truth.stemToTip && outline) this.tipErrors.push(tipError(outline, truth.stemToTip));
    });
    return matches.filter((match) => !truths[match]?.isCrowd).length;
  }

  result() {
    const { photos, drawnPhotos, labelled, matched, extra } = this.tally;
    const mask = this.masks.result();
    const byClass = mask ? this.pixels.result() : [];
    const classes = byClass.flatMap((scores, label) => (scores ? [{ name: this.classes[label], ...scores }] : []));
    return {
      ...{ photos, exactCounts: photos - this.wrongCounts.length, drawnPhotos, labelled, matched, extra },
      recall: labelled ? matched / labelled : null,
      precision: matched + extra ? matched / (matched + extra) : null,
      outlines: {
        count: this.outlineOverlaps.length,
        meanIou: meanOrNull(this.outlineOverlaps),
        medianIou: medianOrNull(this.outlineOverlaps),
      },
      tips: {
        count: this.tipErrors.length,
        bias: meanOrNull(this.tipErrors),
        medianError: medianOrNull(this.tipErrors),
      },
      box: this.boxes.result(),
      mask,
      maskOfLikeliestClass: this.likeliestMasks.result(),
      classes,
      meanIou: meanOrNull(classes.map(({ iou }) => iou)),
      meanDice: meanOrNull(classes.map(({ dice }) => dice)),
      wrongCounts: this.wrongCounts,
    };
  }
}

export type Scores = ReturnType<Scorer['result']>;
