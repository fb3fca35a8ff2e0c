import type { ReactNode } from 'react';

export function ModelPanel(): ReactNode {
  return null;
}
