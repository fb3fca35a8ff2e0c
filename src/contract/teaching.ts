import type { Note } from '@/core/shape/notes';
import type { Trial } from '@/core/shape/teaching';

export interface ForestRecord {
  sha256: string;
  createdAt: string;
  labelledFruit: number;
  trial: Trial;
  wasAdopted: boolean;
}

export interface TeachingState {
  labels: Record<Note, number>;
  lots: number;
  /** Null while the default forest is in use. */
  activeSha256: string | null;
  forests: ForestRecord[];
}
