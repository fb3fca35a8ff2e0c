import type { Station } from '../services/station';

export const EXCHANGE_CHORES: ((station: Station) => Promise<void>)[] = [];
