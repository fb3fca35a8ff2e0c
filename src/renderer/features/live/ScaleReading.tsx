import { t } from 'i18next';
import { Weight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCell } from '../../app/cell';
import { scaleStatus } from '../../hardware/use-scale';
import { formatTrait } from '../../ui/format';

export function ScaleReading(): ReactNode {
  const status = useCell(scaleStatus);
  if (!status) return null;
  return (
    <span className="scale-reading">
      <Weight aria-label={t('scale.title')} />
      {status.state === 'stable' ? formatTrait('weighedG', status.grams) : t(`scale.state.${status.state}`)}
    </span>
  );
}
