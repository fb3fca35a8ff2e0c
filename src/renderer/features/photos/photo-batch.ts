import { failureOf } from '@/contract/errors';
import { refuseOversizedFile } from '@/contract/limits';
import type { SavedCapture } from '@/contract/lots';
import { Cell } from '../../app/cell';
import { upload } from '../../app/engine';

export interface NamedFile {
  name: string;
  file: File;
}

export interface PhotoResult {
  name: string;
  saved?: SavedCapture;
  /** Why it is not in the lot. */
  problem?: string;
}

export interface Batch {
  lotId: string;
  total: number;
  results: PhotoResult[];
  state: 'running' | 'cancelling' | 'cancelled' | 'done';
}

/** It lives outside the screen, so that grading goes on while the user looks at the lot. */
export const batch = new Cell<Batch | undefined>(undefined);

/** One photo is decoded while another is in the networks. */
const AT_ONCE = 2;

export function isBusy(current: Batch | undefined): boolean {
  return current?.state === 'running' || current?.state === 'cancelling';
}

function update(change: (current: Batch) => Partial<Batch>): void {
  const current = batch.get();
  if (current) batch.set({ ...current, ...change(current) });
}

async function gradeOne(lotId: string, { name, file }: NamedFile): Promise<PhotoResult> {
  try {
    refuseOversizedFile(file.size);
    return { name, saved: await upload('photo', { lotId, name }, file) };
  } catch (error) {
    return { name, problem: failureOf(error).message };
  }
}

export async function gradePhotos(lotId: string, files: NamedFile[]): Promise<void> {
  batch.set({ lotId, total: files.length, results: [], state: 'running' });
  const waiting = files.values();
  async function work(): Promise<void> {
    for (const file of waiting) {
      if (batch.get()?.state !== 'running') return;
      const result = await gradeOne(lotId, file);
      update(({ results }) => ({ results: [...results, result] }));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  update(({ results, total }) => ({ state: results.length < total ? 'cancelled' : 'done' }));
}

/** Photos already on their way are finished, so that the list says exactly what is in the lot. */
export function cancelBatch(): void {
  update(() => ({ state: 'cancelling' }));
}
