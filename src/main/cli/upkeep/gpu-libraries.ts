import path from 'node:path';
import { gpuFolder } from '../../engine/gpu/cuda-pack';
import { gatherPack, installPack } from '../../engine/gpu/pack-file';

export async function gather(file: string): Promise<void> {
  await gatherPack(path.resolve(file), console.error);
  console.log(`Carry ${file} to the workstation, and give it to "lyco gpu install".`);
}

export async function install(file: string): Promise<void> {
  await installPack(file, gpuFolder(), console.error);
  console.log(`Installed in ${gpuFolder()}. Run "lyco doctor" and "lyco gpu check", then start Lyco again.`);
}
