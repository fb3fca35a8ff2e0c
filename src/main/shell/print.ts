import { writeFile } from 'node:fs/promises';
import { app, BrowserWindow } from 'electron';
import { offlineSession } from './offline';

export async function printToPdf(htmlFile: string, pdfFile: string): Promise<void> {
  await app.whenReady();
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: offlineSession('print', 'file:'), sandbox: true, javascript: false, spellcheck: false },
  });
  try {
    await window.loadFile(htmlFile);
    const pdf = await window.webContents.printToPDF({ pageSize: 'A4', preferCSSPageSize: true, printBackground: true });
    await writeFile(pdfFile, pdf);
  } finally {
    window.destroy();
  }
}
