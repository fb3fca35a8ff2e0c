import { models as english } from '../en/models';
import type { Translation } from '../translation';

export const models: Translation<typeof english> = english;
