import { t } from 'i18next';
import { LifeBuoy } from 'lucide-react';
import type { ReactNode } from 'react';
import { engineUrl } from '../../app/engine';
import { PinPanel } from '../pin/PinPanel';

export function UpkeepPanel(): ReactNode {
  return (
    <>
      <PinPanel />
      <section className="card stack">
        <h2>{t('support.title')}</h2>
        <p className="muted">{t('support.text')}</p>
        <div className="row">
          <a className="button" href={engineUrl('support.zip')} download="lyco-support.zip">
            <LifeBuoy aria-hidden /> {t('support.save')}
          </a>
        </div>
      </section>
    </>
  );
}
