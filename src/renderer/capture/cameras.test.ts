import { afterEach, expect, it, vi } from 'vitest';
import { faultOf, openCamera } from './cameras';

afterEach(() => void vi.unstubAllGlobals());

it.each([
  ['itself', { a: 'Bench', b: 'Laptop' }, 'a'],
  ['itself under a new id', { c: 'Bench', b: 'Laptop' }, 'c'],
  ['no other camera, when it is unplugged', { b: 'Laptop' }, 'missing'],
  ['neither of two that could be it', { c: 'Bench', d: 'Bench' }, 'missing'],
])('the chosen camera opens %s', async (_name, plugged, expected) => {
  const devices = Object.entries(plugged).map(([deviceId, label]) => ({ kind: 'videoinput', deviceId, label }));
  const getUserMedia = async ({ video }) => video.deviceId.exact;
  vi.stubGlobal('navigator', { mediaDevices: { enumerateDevices: async () => devices, getUserMedia } });
  expect(await openCamera({ id: 'a', label: 'Bench' }).catch(faultOf)).toBe(expected);
});
