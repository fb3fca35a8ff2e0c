import { z } from 'zod';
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
  operator: null,
  qaPerson: null,
  language: 'en',
  theme: 'system',
  port: 0,
};

export const SIMULATED_MM_PER_PX = 0.36;
