import { useEffect } from 'react';
import { Cell, useCell } from './cell';
import { useSettings } from './queries';

const darkQuery = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = new Cell(darkQuery.matches);
darkQuery.addEventListener('change', ({ matches }) => systemIsDark.set(matches));

export function useTheme(): void {
  const { theme } = useSettings();
  const system = useCell(systemIsDark) ? 'dark' : 'light';
  useEffect(
    () => document.documentElement.setAttribute('data-theme', theme === 'system' ? system : theme),
    [theme, system],
  );
}
