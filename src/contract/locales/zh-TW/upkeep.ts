import { upkeep as english } from '../en/upkeep';
import type { Translation } from '../translation';

export const upkeep: Translation<typeof english> = english;
