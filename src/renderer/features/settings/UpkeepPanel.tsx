import type { ReactNode } from 'react';

export function UpkeepPanel(): ReactNode {
  return null;
}
