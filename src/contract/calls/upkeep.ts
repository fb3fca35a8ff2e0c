import { z } from 'zod';
import { credentialsSchema, newPinSchema, type PinState } from '../pins';

export const UPKEEP_CALLS = {
  warnings: z.void(),
  pins: z.void(),
  givePin: credentialsSchema,
  setPin: newPinSchema,
  removePin: credentialsSchema.pick({ name: true }),
  resetPins: z.void(),
  cancelPinReset: z.void(),
};

export interface UpkeepResults {
  warnings: string[];
  pins: PinState;
  givePin: null;
  setPin: PinState;
  removePin: PinState;
  resetPins: PinState;
  cancelPinReset: PinState;
}

export type UpkeepErrorCode =
  'damaged-database' | 'needs-window' | 'no-printer' | 'pin-needed' | 'wrong-pin' | 'cancelled';
