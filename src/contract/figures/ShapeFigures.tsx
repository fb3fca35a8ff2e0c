import { extent } from 'd3-array';
import type { ReactNode } from 'react';
import { round } from '@/core/numbers';
import { NOTES } from '@/core/shape/notes';
import { outlineOfRadii, type Radii } from '@/core/shape/outline-space';
import type { LotShapes } from '../lot-findings';
import { formatShare } from './format';
import { NOTE_MARKERS } from './note-markers';
import { useVoice } from './voice';

function pathOf(radii: Radii, scale: number): string {
  const points = outlineOfRadii(radii).map(([x, y]) => `${round(x * scale, 1)} ${round(y * scale, 1)}`);
  return `M${points.join('L')}Z`;
}

export function MeanOutline({ shapes: { spread, reference, drawn, shaped } }: { shapes: LotShapes }): ReactNode {
  const { t } = useVoice();
  if (!spread) return null;
  const scale = 96 / Math.max(...spread.high, ...(reference?.outline ?? []));
  const band = pathOf(spread.high, scale) + pathOf(spread.low, scale);
  return (
    <figure className="mean-outline">
      <svg viewBox="-100 -100 200 200" role="img" aria-label={t('findings.meanOutline')}>
        <path className="band" fillRule="evenodd" d={band} />
        <path className="mean" d={pathOf(spread.mean, scale)} />
        {reference && <path className="reference" d={pathOf(reference.outline, scale)} />}
      </svg>
      <figcaption>
        {t(drawn < shaped ? 'findings.outlineOfSample' : 'findings.outlineOf', { count: drawn, shaped })}{' '}
        {reference
          ? t('findings.reference', { code: reference.lotCode, gap: formatShare(reference.gap ?? 0, 1) })
          : t('findings.noReference')}
      </figcaption>
    </figure>
  );
}

const [WIDTH, HEIGHT, LEFT, BOTTOM, PAD] = [520, 340, 54, 54, 14];
const GLYPH = 19;
const MOST_LABELLED = 5;
const NO_NOTE = NOTE_MARKERS[3];

type Plotted = NonNullable<LotShapes['plane']>['fruit'][number];

/** `wrap` lets a screen make each point a control. */
export function ShapePlot(props: { shapes: LotShapes; wrap?(fruit: Plotted, mark: ReactNode): ReactNode }): ReactNode {
  const { t } = useVoice();
  const { plane } = props.shapes;
  if (!plane) return null;
  const { points, fruit, extremes, varianceShares } = plane;
  const oddest = props.shapes.offTypes.slice(0, MOST_LABELLED);
  const [width, height] = [WIDTH - LEFT, HEIGHT - BOTTOM];
  const [toX, toY] = [0, 1].map((k) => {
    const [low = 0, high = 0] = extent(points, (point) => point[k]);
    return (value: number) =>
      PAD + (high > low ? (value - low) / (high - low) : 0.5) * ((k ? height : width) - 2 * PAD);
  });
  const axis = (k: number) => t('findings.component', { number: k + 1, share: formatShare(varianceShares[k]) });
  const glyph = (radii: Radii, x: number, y: number) => (
    <path className="glyph" transform={`translate(${x} ${y})`} d={pathOf(radii, GLYPH / Math.max(...radii))} />
  );
  const markOf = ({ id, note, isOffType, label }: Plotted, index: number) => {
    const [x, y] = [round(LEFT + toX(points[index][0]), 1), round(height - toY(points[index][1]), 1)];
    const { colour, path } = note ? NOTE_MARKERS[note] : NO_NOTE;
    const isRight = x > LEFT + width / 2;
    return (
      <g key={id} transform={`translate(${x} ${y})`}>
        <circle r={8} className={isOffType ? 'off-type' : 'reach'} />
        <path d={`M0 0${path}`} fill={colour} />
        {isOffType && oddest.some((each) => each.fruit.id === id) && (
          <text x={isRight ? -11 : 11} dy="0.35em" textAnchor={isRight ? 'end' : 'start'}>
            {label}
          </text>
        )}
      </g>
    );
  };
  return (
    <figure className="shape-plot">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-label={t('findings.plot')} role={props.wrap ? 'group' : 'img'}>
        <rect className="frame" x={LEFT} y={0.5} width={width - 0.5} height={height} />
        <text x={LEFT + width / 2} y={height + 30} textAnchor="middle">
          {axis(0)}
        </text>
        <text transform={`translate(30 ${height / 2}) rotate(-90)`} textAnchor="middle">
          {axis(1)}
        </text>
        {glyph(extremes[0][0], LEFT + GLYPH + 4, height + 28)}
        {glyph(extremes[0][1], WIDTH - GLYPH - 4, height + 28)}
        {glyph(extremes[1][0], 26, height - GLYPH - 4)}
        {glyph(extremes[1][1], 26, GLYPH + 4)}
        {fruit.map((each, index) => props.wrap?.(each, markOf(each, index)) ?? markOf(each, index))}
      </svg>
      <figcaption>
        {NOTES.map((note) => (
          <span key={note} className="key">
            <svg viewBox="-5 -5 10 10" aria-hidden="true">
              <path d={`M0 0${NOTE_MARKERS[note].path}`} fill={NOTE_MARKERS[note].colour} />
            </svg>
            {note} {t(`note.is${note}`)}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
