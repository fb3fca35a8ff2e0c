import { format } from 'date-fns/format';

/** On the station's clock and with its offset, since a report is read in other places and years. */
export function zonedTime(iso: string): string {
  return format(iso, 'yyyy-MM-dd HH:mm xxx');
}
