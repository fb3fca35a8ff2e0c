import { t } from 'i18next';
import { LycoError } from '@/contract/errors';
import { Cell } from '../../app/cell';

/** Set while the PIN is being asked for. The dialog calls it with whether the engine took one. */
export const pinRequest = new Cell<((isGiven: boolean) => void) | undefined>(undefined);

function askForPin(): Promise<boolean> {
  pinRequest.get()?.(false);
  return new Promise((resolve) =>
    pinRequest.set((isGiven) => {
      pinRequest.set(undefined);
      resolve(isGiven);
    }),
  );
}

/** Makes a request of the engine and, if that needs a QA person's PIN, asks for it and makes the request again. */
export async function withPin<T>(request: () => Promise<T>): Promise<T> {
  try {
    return await request();
  } catch (error) {
    if (!(error instanceof LycoError && error.code === 'pin-needed')) throw error;
    if (await askForPin()) return request();
    throw new LycoError('cancelled', t('pin.cancelled'));
  }
}
