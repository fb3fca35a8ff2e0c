import type { Station } from '../../services/station';
import { benchRoutes } from './bench';
import { deskRoutes } from './desk';
import { exchangeRoutes } from './exchange';
import { modelsRoutes } from './models';
import type { Route } from './route';
import { upkeepRoutes } from './upkeep';

/** What is too large for the RPC socket: frames and photos in, pictures and exports out. */
export function routesFor(station: Station): Map<string, Route> {
  const areas = [benchRoutes, deskRoutes, exchangeRoutes, modelsRoutes, upkeepRoutes];
  return new Map(areas.flatMap((routesOf) => Object.entries(routesOf(station))));
}
