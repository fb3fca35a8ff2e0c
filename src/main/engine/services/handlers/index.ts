import type { Handlers } from '@/contract/api';
import type { Station } from '../station';
import { benchHandlers } from './bench';
import { deskHandlers } from './desk';
import { exchangeHandlers } from './exchange';
import { gradingHandlers } from './grading';
import { modelsHandlers } from './models';
import { upkeepHandlers } from './upkeep';

export function handlersFor(station: Station): Handlers {
  return {
    ...benchHandlers(station),
    ...deskHandlers(station),
    ...exchangeHandlers(station),
    ...modelsHandlers(station),
    ...upkeepHandlers(station),
    ...gradingHandlers(station),
  };
}
