import { z } from 'zod';
import { nameSchema } from './lots';

export const personNameSchema = nameSchema('A name').min(1, 'A person needs a name.');

export const personSchema = z.object({ name: personNameSchema, role: z.enum(['operator', 'qa']) });
export type Person = z.infer<typeof personSchema>;
