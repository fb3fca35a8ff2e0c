import {
  keepPreviousData,
  onlineManager,
  QueryClient,
  skipToken,
  type UseQueryResult,
  useQuery,
} from '@tanstack/react-query';
import type { Call, CallInput, CallResult } from '@/contract/api';
import { messageOf } from '@/contract/errors';
import { DEFAULT_SETTINGS, type Settings } from '@/contract/station';
import { call, changes, connection } from './engine';
import { notify } from './notices';

export const queryClient = new QueryClient({ defaultOptions: { queries: { retry: false } } });

// "Online" means that the engine answers. The station itself never has a network.
onlineManager.setEventListener((setOnline) => {
  const tell = () => setOnline(connection.get() === 'online');
  tell();
  return connection.watch(tell);
});

const LEAST_REFRESH_GAP_MS = 250;
let refresh: 'idle' | 'resting' | 'due' = 'idle';

/** The first change shows at once. A belt makes ten a second, and those are shown together. */
function refreshSoon(): void {
  if (refresh !== 'idle') {
    refresh = 'due';
    return;
  }
  refresh = 'resting';
  void queryClient.invalidateQueries();
  setTimeout(() => {
    const isDue = refresh === 'due';
    refresh = 'idle';
    if (isDue) refreshSoon();
  }, LEAST_REFRESH_GAP_MS);
}
changes.watch(refreshSoon);

/** An answer of the engine that stays up to date. With `null` as input, nothing is asked. */
export function useEngine<C extends Call>(name: C, input: CallInput<C> | null): UseQueryResult<CallResult<C>> {
  return useQuery({
    queryKey: [name, { input }],
    queryFn: input === null ? skipToken : () => call(name, input),
    placeholderData: input === null ? undefined : keepPreviousData,
  });
}

/** For a call that a button makes: a failure is shown to the user, and gives undefined. */
export function act<C extends Call>(name: C, input: CallInput<C>): Promise<CallResult<C> | undefined> {
  return call(name, input).catch((error) => void notify('problem', messageOf(error)));
}

export function useSettings(): Settings {
  return useEngine('settings', undefined).data ?? DEFAULT_SETTINGS;
}
