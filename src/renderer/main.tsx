import './app/no-eval';
import '@fontsource-variable/inter';
// Lot codes and file names may be Chinese, and an offline workstation may have no font for them.
import '@fontsource-variable/noto-sans-tc';
import './ui/theme.css';
import './app/language';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { App } from './app/App';
import { queryClient } from './app/queries';

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>,
  );
}
