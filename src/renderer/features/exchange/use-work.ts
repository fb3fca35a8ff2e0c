import { useMutation } from '@tanstack/react-query';

/** Work that a button starts, with its result or error kept for the panel. `reset` forgets both. */
export function useWork<Input, Result>(work: (input: Input) => Promise<Result>) {
  // Offline, it fails at once. Otherwise it would wait, and start by surprise when the engine came back.
  return useMutation({ mutationFn: work, networkMode: 'always' });
}
