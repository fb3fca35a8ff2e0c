import { constants } from 'node:os';
import path from 'node:path';
import { messageOf } from '@/contract/errors';
import { disableTelemetry } from '../vision/runtime';
import { CUDA_PACK, faultOfWheel, gpuFolder, readReceipt } from './cuda-pack';

/** glibc's value. Node has no name for it. */
const RTLD_NODELETE = 0x1000;

/** Node closes a library that turns out to be no addon, which the flag keeps from unloading it. */
function keepLoaded(file: string): void {
  try {
    process.dlopen({ exports: {} }, file, constants.dlopen.RTLD_LAZY | RTLD_NODELETE);
  } catch (error) {
    if (!messageOf(error).includes('did not self-register')) throw error;
  }
}

export function hasDriver(): boolean {
  try {
    keepLoaded('libcuda.so.1');
    return true;
  } catch {
    return false;
  }
}

/**
 * Loads the installed libraries, or throws why CUDA cannot be had. It must come before ONNX Runtime's binding: that
 * then takes the runtime that is already loaded, which looks for its provider in its own folder.
 */
export function loadCuda(): void {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new Error('it is offered on Linux for x64 only');
  if (!hasDriver()) throw new Error('no NVIDIA driver is installed');
  const folder = gpuFolder();
  const receipt = readReceipt(folder);
  if (!receipt) throw new Error('its libraries are not installed');
  const fault = CUDA_PACK.wheels.map((wheel) => faultOfWheel(folder, receipt, wheel)).find(Boolean);
  if (fault) throw new Error(fault);
  disableTelemetry();
  for (const name of CUDA_PACK.wheels.flatMap(({ libraries }) => libraries)) {
    // The runtime loads its providers, and cuDNN its parts, each from beside itself.
    if (!/^lib(onnxruntime|cudnn)_/.test(name)) keepLoaded(path.join(folder, name));
  }
}
