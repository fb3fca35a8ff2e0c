import type { CallInput } from '@/contract/api';
import type { TraitId } from '@/core/grading/traits';
import type { Presentation } from '@/core/pose/pose';
import { Cell, useCell } from '../../app/cell';

export type Filters = Omit<CallInput<'history'>, 'simulated' | 'order' | 'offset' | 'limit'>;

interface HistoryView {
  tab: 'list' | 'compare' | 'trend';
  /** Until it is chosen, the kind of lot follows the camera. */
  simulated?: boolean;
  filters: Filters;
  order: 'exceptions' | 'newest';
  offset: number;
  compared: string[];
  trait: TraitId;
  presentation: Presentation;
  variety?: string;
}

/** It outlives the screen, so that QA comes back from a lot to the list as it was. */
const view = new Cell<HistoryView>({
  ...{ tab: 'list', filters: {}, order: 'exceptions', offset: 0 },
  ...{ compared: [], trait: 'diameterMm', presentation: 'whole' },
});

export const useHistoryView = (): HistoryView => useCell(view);

export function changeView(changes: Partial<HistoryView>): void {
  view.set({ ...view.get(), ...changes });
}
