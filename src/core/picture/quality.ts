import { quantile } from 'd3-array';
import { type Box, boxCentre } from '../geometry/box';
import { mean, times } from '../numbers';
import { type Picture, sampleColour } from './picture';

export type PictureFault = 'dark' | 'blur' | 'glare';

/** A black bench is not dark as long as something on it is this bright. */
const DIMMEST_HIGHLIGHT = 45;
/** A sharp edge makes its whole step within the near span. These are pixels of a frame 640 wide. */
const [NEAR_SPAN, FAR_SPAN] = [2, 14];
const LEAST_SHARPNESS = 0.3;
const FAINTEST_EDGE = 45;
const WASHED_OUT = 235;
const MOST_GLARE = 0.25;
const ROW_STEP = 6;

function highlight({ data }: Picture): number {
  const brightness = times(Math.floor(data.length / 4 / 101), (i) =>
    Math.max(data[i * 404], data[i * 404 + 1], data[i * 404 + 2]),
  );
  return quantile(brightness, 0.998) ?? 0;
}

/** The strongest steps in colour along rows, over this span. */
function strongestStep({ data, width, height }: Picture, span: number): number {
  const peaks: number[] = [];
  for (let row = ROW_STEP; row < height; row += ROW_STEP) {
    let peak = 0;
    for (let at = row * width * 4, end = at + (width - span) * 4; at < end; at += 4) {
      const far = at + span * 4;
      peak = Math.max(
        peak,
        Math.abs(data[at] - data[far]),
        Math.abs(data[at + 1] - data[far + 1]),
        Math.abs(data[at + 2] - data[far + 2]),
      );
    }
    peaks.push(peak);
  }
  return quantile(peaks, 0.95) ?? 0;
}

/** An empty bench has no edge to judge by, and passes. */
function isBlurred(frame: Picture): boolean {
  const far = strongestStep(frame, FAR_SPAN);
  return far > FAINTEST_EDGE && strongestStep(frame, NEAR_SPAN) < LEAST_SHARPNESS * far;
}

function glareOn(frame: Picture, box: Box): number {
  const [x, y] = boxCentre(box);
  const isWashedOut = (i: number) => {
    const [across, down] = [(i % 7) - 3, Math.floor(i / 7) - 3];
    return (
      Math.min(...sampleColour(frame, x + 0.09 * across * box[2], y + 0.09 * down * box[3], [0, 0, 0])) > WASHED_OUT
    );
  };
  return mean(times(49, (i) => Number(isWashedOut(i))));
}

/** What is wrong with a small frame, if anything would spoil its measurements. */
export function pictureFault(frame: Picture, fruit: readonly Box[]): PictureFault | undefined {
  if (highlight(frame) < DIMMEST_HIGHLIGHT) return 'dark';
  if (fruit.some((box) => glareOn(frame, box) > MOST_GLARE)) return 'glare';
  return isBlurred(frame) ? 'blur' : undefined;
}
