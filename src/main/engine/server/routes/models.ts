import type { Station } from '../../services/station';
import type { Routes } from './route';

export function modelsRoutes(_station: Station): Routes {
  return {};
}
