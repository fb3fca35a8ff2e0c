/// <reference types="w3c-web-serial" />
import { useEffect } from 'react';
import type { ScaleSettings } from '@/contract/station';
import { Cell } from '../app/cell';
import { useSettings } from '../app/queries';
import { type ScaleStatus, SerialScale } from './serial-scale';

export const scaleStatus = new Cell<ScaleStatus | undefined>(undefined);

let scale: SerialScale | undefined;

export const hasSerial = () => 'serial' in navigator;

function usbIdOf(port: SerialPort): string {
  const { usbVendorId = '', usbProductId = '' } = port.getInfo();
  return `${usbVendorId}:${usbProductId}`;
}

async function portsWith(usb: string): Promise<SerialPort[]> {
  return (await navigator.serial.getPorts()).filter((port) => usbIdOf(port) === usb);
}

/** Asks the user for the scale's port. */
export async function choosePort(): Promise<ScaleSettings['port']> {
  const port = await navigator.serial.requestPort();
  return { usb: usbIdOf(port), index: (await portsWith(usbIdOf(port))).indexOf(port) };
}

export async function stableScaleLine(): Promise<string | undefined> {
  return scale?.stableLine();
}

/** Keeps the scale of the settings connected, on every screen. */
export function useScale(): void {
  const settings = useSettings().scale;
  useEffect(() => {
    if (!settings) return undefined;
    const released = scale?.stopped;
    const findPort = async () => {
      await released;
      return (await portsWith(settings.port.usb))[settings.port.index];
    };
    const own = new SerialScale(settings, findPort, (status) => scaleStatus.set(status));
    scale = own;
    return () => {
      own.stop();
      void own.stopped.then(() => scale === own && scaleStatus.set(undefined));
    };
  }, [settings]);
}
