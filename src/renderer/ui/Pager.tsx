import { t } from 'i18next';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './Button';

export function Pager({
  offset,
  size,
  total,
  onChange,
}: {
  offset: number;
  size: number;
  total: number;
  onChange(offset: number): void;
}): ReactNode {
  if (total <= size && offset === 0) return null;
  return (
    <div className="row push">
      <span className="muted">{t('app.range', { from: offset + 1, to: Math.min(total, offset + size), total })}</span>
      <Button aria-label={t('app.previous')} isDisabled={offset === 0} onPress={() => onChange(offset - size)}>
        <ChevronLeft aria-hidden />
      </Button>
      <Button aria-label={t('app.next')} isDisabled={offset + size >= total} onPress={() => onChange(offset + size)}>
        <ChevronRight aria-hidden />
      </Button>
    </div>
  );
}
