import { t } from 'i18next';
import { Shapes } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { MeanOutline, ShapePlot } from '@/contract/figures/ShapeFigures';
import { offTypeText } from '@/contract/figures/wording';
import type { LotShapes } from '@/contract/lot-findings';
import type { LotSummary } from '@/contract/lot-history';
import { cyclic } from '@/core/geometry/outline';
import type { Presentation } from '@/core/pose/pose';
import { call } from '../../app/engine';
import { useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Loaded, Placeholder } from '../../ui/States';
import { FruitTile } from '../fruit/FruitTile';
import { QaDialog } from './parts';

interface ShapesProps {
  shapes: LotShapes;
  onOpen(fruitId: string): void;
}

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** The plot is one stop for the Tab key. Arrows walk its points along the first component. */
function OpenablePlot({ shapes, onOpen }: ShapesProps): ReactNode {
  const { points = [], fruit = [] } = shapes.plane ?? {};
  const order = fruit
    .map(({ id }, i) => ({ id, x: points[i][0] }))
    .sort((a, b) => a.x - b.x)
    .map(({ id }) => id);
  function onKeyDown(event: KeyboardEvent, id: string): void {
    const step = STEPS[event.key];
    if (step) document.getElementById(`point-${cyclic(order, order.indexOf(id) + step)}`)?.focus();
    else if (event.key === 'Enter' || event.key === ' ') onOpen(id);
    else return;
    event.preventDefault();
  }
  return (
    <ShapePlot
      shapes={shapes}
      wrap={({ id, label }, mark) => (
        // biome-ignore lint/a11y/useSemanticElements: SVG has no button
        <g
          key={id}
          id={`point-${id}`}
          role="button"
          tabIndex={id === order[0] ? 0 : -1}
          onClick={() => onOpen(id)}
          onKeyDown={(event) => onKeyDown(event, id)}
        >
          <title>{t('fruit.title', { label })}</title>
          {mark}
        </g>
      )}
    />
  );
}

function OffTypes({ shapes: { offTypes, likelyOffTypes: count }, onOpen }: ShapesProps): ReactNode {
  return (
    <section className="card stack" aria-label={t('findings.offTypes')}>
      <div className="row">
        <h2>{t('findings.offTypes')}</h2>
        <p className="muted small">
          {offTypes.length ? t('findings.likelyOffTypes', { count }) : t('findings.tooFewForOffTypes')}
        </p>
      </div>
      <div className="off-types">
        {offTypes.map((offType) => (
          <div key={offType.fruit.id}>
            <FruitTile fruit={offType.fruit} onPress={() => onOpen(offType.fruit.id)} />
            <p className="small">
              {offType.isLikely && <b className="lot-badge undecided">{t('findings.offType')}</b>}
              <b>{offType.label}</b> {offTypeText(t, offType)}
            </p>
          </div>
        ))}
      </div>
    </section>
  );
}

export function ShapeTab(props: { lot: LotSummary; presentation: Presentation; onOpen(fruitId: string): void }) {
  const { lot, presentation, onOpen } = props;
  const [isAsking, setAsking] = useState(false);
  const of = { lotId: lot.id, presentation };
  return (
    <Loaded query={useEngine('lotShapes', of)}>
      {(shapes) => (
        <>
          <OffTypes shapes={shapes} onOpen={onOpen} />
          {shapes.spread ? (
            <div className="shape-cards">
              <section className="card stack">
                <h2>{t('findings.meanOutline')}</h2>
                <MeanOutline shapes={shapes} />
                {lot.variety && !lot.simulated && (
                  <Button onPress={() => setAsking(true)}>{t('findings.makeReference')}</Button>
                )}
              </section>
              <section className="card stack">
                <div className="row">
                  <h2>{t('findings.plot')}</h2>
                  <p className="muted small">{t(shapes.plane ? 'findings.plotText' : 'findings.notMeasured')}</p>
                </div>
                <OpenablePlot shapes={shapes} onOpen={onOpen} />
              </section>
            </div>
          ) : (
            <Placeholder Icon={Shapes} title={t('findings.noShapes')} text={t('findings.noShapesText')} />
          )}
          {isAsking && (
            <QaDialog
              title={t('findings.makeReference')}
              action={t('lots.save')}
              onSubmit={() => call('setReference', of)}
              onClose={() => setAsking(false)}
            >
              <p>{t('findings.referenceText', { variety: lot.variety })}</p>
            </QaDialog>
          )}
        </>
      )}
    </Loaded>
  );
}
