import { skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Call, CallInput, CallResult } from '@/contract/api';
import { call } from '../../app/engine';

/**
 * For an answer that takes real work, such as reading every photo. It is asked each time that it is shown, and
 * again when `version` changes, but not whenever the bench saves a fruit into some other lot.
 */
export function useCostly<C extends Call>(
  name: C,
  input: CallInput<C> | null,
  version?: unknown,
): UseQueryResult<CallResult<C>> {
  return useQuery({
    queryKey: [name, input, version],
    queryFn: input === null ? skipToken : () => call(name, input),
    staleTime: 'static',
    gcTime: 0,
  });
}
