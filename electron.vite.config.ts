import path from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const resolve = { alias: { '@': path.resolve('src') } };

const license = { fileName: 'licences.json' };

// Only `dependencies`, which are the native libraries, stay outside the bundles. A bundle starts much sooner.
export default defineConfig({
  main: {
    resolve,
    build: {
      target: 'node18',
      license,
      rolldownOptions: {
        input: {
          shell: 'src/main/shell/main.ts',
          lyco: 'src/main/cli/main.ts',
          engine: 'src/main/engine/child.ts',
          'vision-worker': 'src/main/engine/workers/vision-worker.ts',
          'job-worker': 'src/main/engine/workers/job-worker.ts',
        },
        output: { format: 'cjs' },
      },
    },
  },
  renderer: {
    resolve,
    plugins: [react()],
    build: { target: 'chrome114', license, minify: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 2000 },
  },
});
