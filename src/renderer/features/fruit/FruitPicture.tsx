import { type ReactNode, useState } from 'react';
import { FruitMarks, windowOf } from '@/contract/figures/FruitMarks';
import type { StoredFruit } from '@/contract/lots';
import type { Box } from '@/core/geometry/box';
import { engineUrl } from '../../app/engine';
import './fruit.css';

export { FruitMarks, windowOf };

/** A picture of the square round a fruit, in its place in the capture. */
function Square({ fruit, of }: { fruit: StoredFruit; of: 'thumbnail' | 'skin' }): ReactNode {
  const [x, y, side] = windowOf(fruit);
  return <image href={engineUrl(of, { id: fruit.id })} x={x} y={y} width={side} height={side} />;
}

export function FruitThumbnail({ fruit }: { fruit: StoredFruit }): ReactNode {
  return (
    <svg className="fruit-picture" viewBox={windowOf(fruit).join(' ')} aria-hidden="true">
      <Square fruit={fruit} of="thumbnail" />
      <FruitMarks fruit={fruit} />
    </svg>
  );
}

export function SkinMap({ fruit }: { fruit: StoredFruit }): ReactNode {
  return <Square fruit={fruit} of="skin" />;
}

/** Part or all of the capture's own photo, with `children` drawn over it. */
export function CapturePicture(props: {
  capture: { id: string; width: number; height: number };
  window?: Box;
  /** Its thumbnail lies under the photo, and shows where the full frame has expired. */
  fruit?: StoredFruit;
  isSecondSide?: boolean;
  label: string;
  children?: ReactNode;
}): ReactNode {
  const { id, width, height } = props.capture;
  const href = engineUrl(props.isSecondSide ? 'second-photo' : 'photo', { id });
  const [missing, setMissing] = useState('');
  return (
    <svg
      className="fruit-picture"
      viewBox={(props.window ?? [0, 0, width, height]).join(' ')}
      role="img"
      aria-label={props.label}
    >
      {props.fruit && <Square fruit={props.fruit} of="thumbnail" />}
      {missing !== href && (
        <image href={href} width={width} height={height} preserveAspectRatio="none" onError={() => setMissing(href)} />
      )}
      {props.children}
    </svg>
  );
}
