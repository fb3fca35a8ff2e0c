import { z } from 'zod';
import type { StoredFruit } from './lots';

/** One capture's tray, or the last tray of the real or the simulated bench. */
export const trayQuerySchema = z.object({ captureId: z.uuid() }).or(z.object({ simulated: z.boolean() }));
export type TrayQuery = z.infer<typeof trayQuerySchema>;

export type Mend = Pick<StoredFruit, 'defect' | 'leftOut'>;

/** What undo and redo step through. */
export type BenchAction =
  | { kind: 'capture'; captureId: string }
  | { kind: 'mend'; fruitId: string; before: Mend; after: Mend }
  | { kind: 'move'; captureId: string; from: string; to: string };

export interface Tray {
  captureId: string;
  lotId: string;
  lotCode: string;
  simulated: boolean;
  fruit: number;
}
