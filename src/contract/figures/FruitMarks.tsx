import type { ReactNode } from 'react';
import { type Box, boxAround, boxCentre, longerSide } from '@/core/geometry/box';
import { round } from '@/core/numbers';
import { blossomPoint } from '@/core/pose/blossom-point';
import { type StoredFruit, THUMBNAIL_MARGIN } from '../lots';

export function windowOf({ box }: { box: Box }): Box {
  return boxAround(boxCentre(box), longerSide(box) * THUMBNAIL_MARGIN);
}

/** The outline and the blossom-end mark, in the capture's pixels. The mark is hollow where the end is a guess. */
export function FruitMarks({ fruit: { outline, box, pose, blossomEnd } }: { fruit: StoredFruit }): ReactNode {
  const [x, y] = blossomPoint(outline, pose.blossomAngle);
  return (
    <>
      <polygon className="outline" points={outline.map((point) => point.map((value) => round(value, 1))).join(' ')} />
      {pose.doubt !== 'on-end' && (
        <circle className={blossomEnd ? 'blossom' : 'blossom guessed'} cx={x} cy={y} r={longerSide(box) / 36} />
      )}
    </>
  );
}
