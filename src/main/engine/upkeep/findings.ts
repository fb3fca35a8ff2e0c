import { spawnSync } from 'node:child_process';
import { availableParallelism, release, totalmem } from 'node:os';
import { messageOf } from '@/contract/errors';
import { version } from '../../../../package.json';
import { CUDA_PACK, faultOfWheel, gpuFolder, readReceipt } from '../gpu/cuda-pack';
import { hasDriver } from '../gpu/load-cuda';

export interface Finding {
  part: string;
  /** `absent` is for what grading can do without. */
  state: 'ok' | 'absent' | 'fault';
  text: string;
}

const MEND_LIBRARIES = 'Run "lyco gpu gather FILE" where there is a network, then "lyco gpu install FILE" here.';
const GPU_PARTS = { CUDA: /^nvidia-(?!cudnn)/, cuDNN: /^nvidia-cudnn/, Provider: /^onnxruntime/ };

/** A part is sound if `look` can describe it. */
export async function finding(
  part: string,
  look: () => string | Promise<string>,
  ifNot: Finding['state'] = 'fault',
): Promise<Finding> {
  try {
    return { part, state: 'ok', text: await look() };
  } catch (error) {
    return { part, state: ifNot, text: messageOf(error) };
  }
}

export function computerFinding(): Finding {
  const hardware = `${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const system = `${process.platform} ${release()} ${process.arch}`;
  return { part: 'Lyco', state: 'ok', text: `${version} on Node ${process.versions.node}, ${system}, ${hardware}` };
}

function describeDriver(): string {
  const { leastDriver, cuda } = CUDA_PACK;
  const mend = `Install version ${leastDriver} or later from the system's packages, and restart the computer.`;
  if (!hasDriver()) throw new Error(`No NVIDIA driver is installed. ${mend}`);
  const query = ['--query-gpu=driver_version,name,memory.total', '--format=csv,noheader'];
  const { status, stdout, error } = spawnSync('nvidia-smi', query, { encoding: 'utf8', timeout: 20_000 });
  if (error) return 'Installed. Its version is unknown, since nvidia-smi does not run.';
  const [answer] = stdout.trim().split('\n');
  if (status !== 0) throw new Error(`The driver reaches no GPU (${answer}). Restart the computer, and check the card.`);
  if (Number.parseInt(answer, 10) < leastDriver) throw new Error(`${answer} is too old for CUDA ${cuda}. ${mend}`);
  return answer;
}

function describeLibraries(names: RegExp): string {
  const folder = gpuFolder();
  const wheels = CUDA_PACK.wheels.filter((wheel) => names.test(wheel.package));
  const fault = wheels.map((wheel) => faultOfWheel(folder, readReceipt(folder), wheel)).find(Boolean);
  if (fault) throw new Error(`${fault}. ${MEND_LIBRARIES}`);
  return wheels.map((wheel) => `${wheel.package} ${wheel.version}`).join(', ');
}

export async function cudaFindings(): Promise<Finding[]> {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    return [
      {
        part: 'CUDA',
        state: 'absent',
        text: 'It is for Linux on x64. Windows uses DirectML and macOS Core ML, which need nothing installed.',
      },
    ];
  }
  return Promise.all([
    finding('Driver', describeDriver, 'absent'),
    ...Object.entries(GPU_PARTS).map(([part, names]) => finding(part, () => describeLibraries(names), 'absent')),
  ]);
}
