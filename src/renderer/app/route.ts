import { Cell, useCell } from './cell';

const hash = new Cell(location.hash);
addEventListener('hashchange', () => hash.set(location.hash));

/** `#lots/abc` gives ['lots', 'abc']. */
export function useRoute(): [screen: string, id?: string] {
  const [screen, id] = useCell(hash).slice(1).split('/');
  return [screen, id];
}
