import { desk as english } from '../en/desk';
import type { Translation } from '../translation';

export const desk: Translation<typeof english> = english;
