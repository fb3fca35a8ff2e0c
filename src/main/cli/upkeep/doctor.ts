import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { describeDevice } from '@/contract/station';
import { findChromium } from '../../engine/host/chromium';
import { databaseFile, resolveDataDir } from '../../engine/store/data-dir';
import { damagedDatabase, explained, storageFailure } from '../../engine/store/storage-failure';
import { computerFinding, cudaFindings, type Finding, finding } from '../../engine/upkeep/findings';
import { supportBundle } from '../../engine/upkeep/support-bundle';
import { freeMegabytes, storeWarnings } from '../../engine/upkeep/warnings';
import type { EngineOptions } from '../options';
import { chooseForest, existingStore } from '../station-data';

const LABELS = { ok: 'ok', absent: 'absent', fault: 'FAULT' };

function describeDatabase(dataDir: string): string {
  const store = existingStore(dataDir);
  if (!store) return `None yet in ${dataDir}`;
  try {
    if (store.db.pragma('quick_check(1)', { simple: true }) !== 'ok')
      throw damagedDatabase(`${databaseFile(dataDir)} fails its check`);
    const warnings = storeWarnings(store);
    if (warnings.length) throw new Error(warnings.join(' '));
    return `${databaseFile(dataDir)} is sound, and its disk has ${freeMegabytes(dataDir)} MB free`;
  } catch (error) {
    throw explained(error);
  }
}

/** The imports are here so that a native library that does not load is a finding too. */
async function describeGrading({ model, device }: EngineOptions): Promise<string> {
  const [{ openNetworks }, { Grader }, { decodePhoto }, { encodeFrame }, { drawnTray }] = await Promise.all([
    import('../../engine/vision/networks'),
    import('../../engine/vision/grader'),
    import('../../engine/photos/decode'),
    import('../../engine/photos/encode'),
    import('./drawn-tray'),
  ]);
  const grader = new Grader(await openNetworks(model, device), await chooseForest('default', undefined));
  const fruit = await grader.grade(await decodePhoto(await encodeFrame(drawnTray(1))), {
    convention: 'down',
    presentation: 'whole',
  });
  return `Model "${model}" finds ${fruit.length} fruit in a drawn tray of 12, on ${describeDevice(grader.networks.device)}`;
}

function describePrinter(): string {
  const chromium = findChromium();
  if (chromium) return chromium;
  throw new Error('No Chromium, Chrome or Edge was found, so only Lyco’s own window can make PDFs.');
}

async function examine(options: EngineOptions): Promise<Finding[]> {
  return [
    computerFinding(),
    await finding('Data', () => describeDatabase(resolveDataDir(options.dataDir))),
    await finding('Grading', () => describeGrading(options)),
    await finding('PDF', describePrinter, 'absent'),
    ...(await cudaFindings()),
  ];
}

export async function doctor(options: EngineOptions & { json?: boolean }): Promise<void> {
  const findings = await examine(options);
  const lines = findings.map(({ part, state, text }) => `${LABELS[state].padEnd(8)}${part.padEnd(10)}${text}`);
  console.log(options.json ? JSON.stringify(findings) : lines.join('\n'));
  process.exitCode = findings.some(({ state }) => state === 'fault') ? 1 : 0;
}

export async function saveSupportBundle(
  file: string,
  { model, dataDir }: Omit<EngineOptions, 'device'>,
): Promise<void> {
  const findings = await examine({ model, device: 'auto', dataDir });
  const bundle = await supportBundle(resolveDataDir(dataDir), findings, () => existingStore(dataDir));
  await pipeline(bundle, createWriteStream(file)).catch((error) =>
    Promise.reject(storageFailure(`${file} was not written`, error)),
  );
  console.log(`Written to ${file}. It holds the logs and the state of the station, and no photos.`);
}
