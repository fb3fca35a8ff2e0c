import { z } from 'zod';
import { SCALE_PROTOCOLS } from '@/core/hardware/scale-lines';
import { CONVENTIONS, PRESENTATIONS } from '@/core/pose/pose';
import { LANGUAGES } from './locales/languages';
import { personNameSchema } from './people';

export const DEVICE_CHOICES = ['auto', 'cuda', 'cpu'] as const;
export type DeviceChoice = (typeof DEVICE_CHOICES)[number];

export const PROVIDER_NAMES = { cuda: 'CUDA', dml: 'DirectML', coreml: 'Core ML', cpu: 'CPU' };
export type Provider = keyof typeof PROVIDER_NAMES;

export interface Device {
  provider: Provider;
  /** The faster providers that were tried first. */
  skipped: { provider: Provider; why: string }[];
}

export function describeDevice({ provider, skipped }: Device): string {
  const reasons = skipped.map((each) => `${PROVIDER_NAMES[each.provider]}: ${each.why}`).join('; ');
  return reasons ? `${PROVIDER_NAMES[provider]} (${reasons})` : PROVIDER_NAMES[provider];
}

export interface ModelInfo {
  name: string;
  licence: string;
  sha256: string;
}

export interface Status {
  version: string;
  dataDir: string;
  device: Device;
  model: ModelInfo;
  forest: { sha256: string; labelledFruit: number };
}

export const SIMULATOR_ID = 'simulator';

/** A tray is captured when it is still, or only by the pedal; in flow mode fruit are counted as they pass. */
export const MODES = ['tray', 'pedal', 'flow'] as const;
export type Mode = (typeof MODES)[number];

export const SERIAL_FRAMINGS = ['8N1', '7E1', '7O1', '7N2'] as const;
export const BAUD_RATES = [1200, 2400, 4800, 9600, 19200, 38400] as const;

const scaleSchema = z.object({
  protocol: z.enum(SCALE_PROTOCOLS),
  baudRate: z.literal(BAUD_RATES),
  framing: z.enum(SERIAL_FRAMINGS),
  /** A page is not told a port's name: only its USB ids, if any, and its place among ports with the same. */
  port: z.object({ usb: z.string().max(20), index: z.int().min(0) }),
});
export type ScaleSettings = z.infer<typeof scaleSchema>;

export const settingsSchema = z.object({
  /** Chromium's device ids change with the page's origin, so a camera is known by its label too. */
  camera: z.object({ id: z.string().max(200), label: z.string().max(200) }).nullable(),
  /** For each camera's label, the exposure, white balance and focus that it was locked at. */
  cameraLocks: z.record(z.string().max(200), z.record(z.string().max(40), z.number().or(z.string().max(40)))),
  /** The calibrated camera that dropped photos were taken with. */
  photoCamera: z.string().max(200).nullable(),
  lotId: z.uuid().nullable(),
  simulatedLotId: z.uuid().nullable(),
  convention: z.enum(CONVENTIONS),
  presentation: z.enum(PRESENTATIONS),
  mode: z.enum(MODES),
  sounds: z.boolean(),
  readsLabels: z.boolean(),
  /** A key's physical name, as in `KeyB` or `F13`. */
  pedalKey: z.string().max(40).nullable(),
  scale: scaleSchema.nullable(),
  operator: personNameSchema.nullable(),
  qaPerson: personNameSchema.nullable(),
  language: z.enum(LANGUAGES),
  theme: z.enum(['system', 'light', 'dark']),
  port: z.int().min(0).max(65535),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  camera: null,
  cameraLocks: {},
  photoCamera: null,
  lotId: null,
  simulatedLotId: null,
  convention: 'auto',
  presentation: 'whole',
  mode: 'tray',
  sounds: true,
  readsLabels: true,
  pedalKey: null,
  scale: null,
  operator: null,
  qaPerson: null,
  language: 'en',
  theme: 'system',
  port: 0,
};

export const SIMULATED_MM_PER_PX = 0.36;
