import { z } from 'zod';
import { personNameSchema } from './people';

/** A Chinese input method types full-width digits, which must be the same PIN. */
const typedPin = z.string().max(100).normalize('NFKC').trim();

export const credentialsSchema = z.object({ name: personNameSchema, pin: typedPin });
export type Credentials = z.infer<typeof credentialsSchema>;

export const newPinSchema = credentialsSchema.extend({ pin: typedPin.regex(/^\d{4,12}$/, 'A PIN is 4 to 12 digits.') });

export interface PinEvent {
  kind: 'set' | 'removed' | 'reset-asked' | 'reset-cancelled' | 'reset';
  name: string | null;
  madeBy: string | null;
  madeAt: string;
}

export interface PinState {
  /** The QA people who have a PIN. While there are none, nothing asks for one. */
  holders: string[];
  /** When the reset that was asked for can be finished. */
  resetDueAt: string | null;
  /** Newest first. */
  events: PinEvent[];
}
