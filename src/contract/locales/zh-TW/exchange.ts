import { exchange as english } from '../en/exchange';
import type { Translation } from '../translation';

export const exchange: Translation<typeof english> = english;
