import type { Note } from '@/core/shape/notes';

/** Blue to orange through grey, each with a shape of its own for readers who cannot tell colours apart. */
export const NOTE_MARKERS: Record<Note, { colour: string; path: string }> = {
  1: { colour: '#2166c0', path: 'm-4 -3h8l-4 7z' },
  2: { colour: '#56a5da', path: 'm-3 -3h6v6h-6z' },
  3: { colour: '#8a8f96', path: 'm-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0' },
  4: { colour: '#f0a030', path: 'm0 -4l4 4l-4 4l-4 -4z' },
  5: { colour: '#b33c00', path: 'm-4 3h8l-4 -7z' },
};
