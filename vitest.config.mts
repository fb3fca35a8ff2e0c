import path from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  resolve: { alias: { '@': path.resolve('src') } },
  test: {
    // Installing and packaging take minutes, so their tests have a mode of their own.
    include: mode === 'install' ? ['test/install/*.test.ts'] : ['src/**/*.test.ts', 'test/integration/*.test.ts'],
    env: { ORT_DISABLE_TELEMETRY: '1' },
    // The networks use every core themselves.
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
}));
