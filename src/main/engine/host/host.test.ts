import { afterEach, expect, it, vi } from 'vitest';
import { attachShell, chooseFolder, printPdf } from './host';

afterEach(() => vi.unstubAllEnvs());

it('says what is missing when there is neither a shell nor a Chromium', async () => {
  vi.stubEnv('LYCO_CHROMIUM', 'no-such-program');
  await expect(printPdf('<p>Lot 1')).rejects.toThrow('an installed Chromium');
  await expect(chooseFolder()).rejects.toMatchObject({ code: 'needs-window' });
});

it('gives the reason of a shell that cannot print', async () => {
  attachShell({ printToPdf: () => Promise.reject(new Error('out of memory')), chooseFolder: async () => null });
  await expect(printPdf('<p>Lot 1')).rejects.toThrow('The PDF could not be made: out of memory.');
});
