import type { z } from 'zod';
import { LycoError } from './errors';

export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [{ message, path }] = result.error.issues;
  // Our own messages are whole sentences; zod's need the field's name to make sense.
  throw new LycoError('bad-input', message.endsWith('.') || !path.length ? message : `${path.join('.')}: ${message}`);
}
