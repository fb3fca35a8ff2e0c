import { bench as english } from '../en/bench';
import type { Translation } from '../translation';

export const bench: Translation<typeof english> = english;
