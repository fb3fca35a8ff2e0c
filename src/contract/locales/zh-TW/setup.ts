import { setup as english } from '../en/setup';
import type { Translation } from '../translation';

export const setup: Translation<typeof english> = english;
