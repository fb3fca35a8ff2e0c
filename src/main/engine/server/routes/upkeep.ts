import type { Station } from '../../services/station';
import type { Routes } from './route';

export function upkeepRoutes(_station: Station): Routes {
  return {};
}
