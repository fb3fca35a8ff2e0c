import { InvalidArgumentError, Option } from 'commander';
import { STATION_MODEL } from '@/contract/calls/models';
import { DEVICE_CHOICES, type DeviceChoice } from '@/contract/station';
import type { BenchSetup } from '@/core/grading/grade';
import { CONVENTIONS, type Convention } from '@/core/pose/pose';

export interface EngineOptions {
  model: string;
  device: DeviceChoice;
  dataDir?: string;
}

export interface BenchOptions {
  blossomEnd: Convention;
  cut?: boolean;
  mmPerPx?: number;
}

export function setupOf({ blossomEnd, cut, mmPerPx }: BenchOptions): BenchSetup {
  return { convention: blossomEnd, presentation: cut ? 'cut' : 'whole', mmPerPx: mmPerPx ?? null };
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (!(value > 0 && Number.isFinite(value))) throw new InvalidArgumentError('Give a number above 0, such as 0.25.');
  return value;
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export const modelOption = () =>
  new Option('--model <name|dir>', 'the networks that find and outline').default(STATION_MODEL);
export const deviceOption = () =>
  new Option('--device <device>', 'where they run').choices(DEVICE_CHOICES).default('auto');
export const dataDirOption = () => new Option('--data-dir <dir>', 'the station’s data folder');
export const cutOption = () => new Option('--cut', 'the fruit are halves, cut lengthwise and lying face up');
export const forestOption = () => new Option('--forest <file|default>', 'the shape forest (default: the station’s)');

export function blossomEndOption(byDefault: Convention): Option {
  return new Option('--blossom-end <side>', 'where blossom ends point').choices(CONVENTIONS).default(byDefault);
}
