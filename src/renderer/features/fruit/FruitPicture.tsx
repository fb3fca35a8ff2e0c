import type { ReactNode } from 'react';
import { type StoredFruit, THUMBNAIL_MARGIN } from '@/contract/lots';
import { type Box, boxAround, boxCentre, longerSide } from '@/core/geometry/box';
import { blossomPoint } from '@/core/pose/blossom-point';
import { engineUrl } from '../../app/engine';
import './fruit.css';

export function windowOf({ box }: StoredFruit): Box {
  return boxAround(boxCentre(box), longerSide(box) * THUMBNAIL_MARGIN);
}

/** The outline and the blossom-end mark, in the capture's pixels. The mark is hollow where the end is a guess. */
export function FruitMarks({ fruit: { outline, box, pose, blossomEnd } }: { fruit: StoredFruit }): ReactNode {
  const [x, y] = blossomPoint(outline, pose.blossomAngle);
  return (
    <>
      <polygon className="outline" points={outline.join(' ')} />
      {pose.doubt !== 'on-end' && (
        <circle className={blossomEnd ? 'blossom' : 'blossom guessed'} cx={x} cy={y} r={longerSide(box) / 36} />
      )}
    </>
  );
}

export function FruitThumbnail({ fruit }: { fruit: StoredFruit }): ReactNode {
  const [x, y, side] = windowOf(fruit);
  return (
    <svg className="fruit-picture" viewBox={`${x} ${y} ${side} ${side}`} aria-hidden="true">
      <image href={engineUrl('thumbnail', { id: fruit.id })} x={x} y={y} width={side} height={side} />
      <FruitMarks fruit={fruit} />
    </svg>
  );
}

export function SkinMap({ fruit }: { fruit: StoredFruit }): ReactNode {
  const [x, y, side] = windowOf(fruit);
  return <image href={engineUrl('skin', { id: fruit.id })} x={x} y={y} width={side} height={side} />;
}

/** Part or all of the capture's own photo, with `children` drawn over it. */
export function CapturePicture(props: {
  capture: { id: string; width: number; height: number };
  window?: Box;
  label: string;
  children: ReactNode;
}): ReactNode {
  const { id, width, height } = props.capture;
  return (
    <svg
      className="fruit-picture"
      viewBox={(props.window ?? [0, 0, width, height]).join(' ')}
      role="img"
      aria-label={props.label}
    >
      <image href={engineUrl('photo', { id })} width={width} height={height} preserveAspectRatio="none" />
      {props.children}
    </svg>
  );
}
