import { defineConfig } from '@playwright/test';

export default defineConfig({
  projects: [{ name: 'e2e', testDir: 'test/e2e' }],
  tsconfig: 'tsconfig.json',
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: { actionTimeout: 30_000 },
});
