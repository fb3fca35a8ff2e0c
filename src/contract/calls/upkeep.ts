import { z } from 'zod';
import { credentialsSchema, newPinSchema, type PinState } from '../pins';

export const UPKEEP_CALLS = {
  pins: z.void(),
  givePin: credentialsSchema,
  setPin: newPinSchema,
  removePin: credentialsSchema.pick({ name: true }),
  resetPins: z.void(),
};

export interface UpkeepResults {
  pins: PinState;
  givePin: null;
  setPin: PinState;
  removePin: PinState;
  resetPins: PinState;
}

export type UpkeepErrorCode = 'needs-window' | 'no-printer' | 'pin-needed' | 'wrong-pin' | 'cancelled';
