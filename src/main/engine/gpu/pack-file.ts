/** Carries CUDA's libraries to a workstation with no network: a zip of the wheels, just as their makers publish them. */
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Entry, openPromise } from 'yauzl';
import { ZipFile } from 'yazl';
import { LycoError, messageOf } from '@/contract/errors';
import { CUDA_PACK, type CudaPack, RECEIPT, type Receipt, type Wheel } from './cuda-pack';

const LINUX_X64 = ['manylinux_2_28', 'manylinux_2_27', 'manylinux2014', 'manylinux2010'].map((tag) => `${tag}_x86_64`);
const LICENCE = /^(licen[cs]e|ThirdPartyNotices)/i;

type Tell = (text: string) => void;

/** Beside its target, so that what is made in it can be moved there whole. */
async function inFolderBeside(target: string, what: string, work: (folder: string) => Promise<void>): Promise<void> {
  let folder: string | undefined;
  try {
    await mkdir(path.dirname(target), { recursive: true });
    folder = await mkdtemp(`${target}.partial-`);
    await work(folder);
  } catch (error) {
    throw new LycoError('device-unavailable', `${what}: ${messageOf(error)}.`);
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}

async function checkWheel(file: string, wheel: Wheel): Promise<void> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  if (hash.digest('hex') !== wheel.sha256) throw new Error(`${wheel.package} is damaged or altered. Gather it again`);
}

/** pip makes the connection, so that the user's own index, proxy and certificates apply. */
function download(wheels: Wheel[], folder: string): void {
  const python = process.platform === 'win32' ? 'python' : 'python3';
  const target = ['--python-version=3.12', ...LINUX_X64.map((tag) => `--platform=${tag}`)];
  const wanted = wheels.map((wheel) => `${wheel.package}==${wheel.version}`);
  const args = ['-m', 'pip', 'download', '--no-deps', '--only-binary=:all:', ...target, '--dest', folder, ...wanted];
  if (spawnSync(python, args, { stdio: ['ignore', 2, 2] }).status !== 0) {
    throw new Error(`pip could not download them. This step needs ${python} with pip, and a network`);
  }
}

export function gatherPack(file: string, tell: Tell, pack = CUDA_PACK, fetchWheels = download): Promise<void> {
  return inFolderBeside(file, 'The libraries were not gathered', async (folder) => {
    fetchWheels(pack.wheels, folder);
    for (const wheel of pack.wheels) await checkWheel(path.join(folder, wheel.file), wheel);
    tell(`Writing ${file}`);
    const zip = new ZipFile();
    for (const wheel of pack.wheels) zip.addFile(path.join(folder, wheel.file), wheel.file, { compress: false });
    zip.end();
    await pipeline(zip.outputStream, createWriteStream(path.join(folder, 'pack.zip'), { flush: true }));
    await rename(path.join(folder, 'pack.zip'), file);
  });
}

/** Writes the entries that `nameFor` names. Those names are ours, so an entry cannot choose where it goes. */
async function extract(file: string, folder: string, nameFor: (base: string) => string | undefined) {
  const zip = await openPromise(file);
  const written = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) {
    const name = nameFor(path.posix.basename(entry.fileName));
    if (!name) continue;
    await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(path.join(folder, name), { flush: true }));
    written.set(name, entry);
  }
  return written;
}

async function unpackWheels(file: string, folder: string, { wheels }: CudaPack): Promise<void> {
  const offered: string[] = [];
  await extract(file, folder, (name) => {
    offered.push(name);
    return wheels.find((wheel) => wheel.file === name)?.file;
  }).catch((error) => {
    throw new Error(`${file} cannot be unpacked (${messageOf(error)})`);
  });
  const lacking = wheels.find((wheel) => !offered.includes(wheel.file));
  if (!lacking) return;
  const other = offered.find((name) => name.startsWith(lacking.file.split('-')[0]))?.split('-')[1] ?? 'none';
  throw new Error(
    `this Lyco needs ${lacking.package} ${lacking.version}, and the file has ${other}. Gather it with this version of Lyco`,
  );
}

/** What was installed before stays until every new library has been checked and written. */
export function installPack(file: string, target: string, tell: Tell, pack = CUDA_PACK): Promise<void> {
  return inFolderBeside(target, 'Nothing was installed', async (folder) => {
    await unpackWheels(file, folder, pack);
    const fresh = path.join(folder, 'libraries');
    await mkdir(fresh);
    const receipt: Receipt = { format: 1, versions: {}, bytes: {} };
    for (const wheel of pack.wheels) {
      tell(`${wheel.package} ${wheel.version}`);
      const wheelFile = path.join(folder, wheel.file);
      await checkWheel(wheelFile, wheel);
      const written = await extract(wheelFile, fresh, (name) =>
        LICENCE.test(name) ? `${wheel.package}-${name}` : wheel.libraries.find((library) => library === name),
      );
      for (const name of wheel.libraries) receipt.bytes[name] = written.get(name)?.uncompressedSize ?? -1;
      receipt.versions[wheel.package] = wheel.version;
      await rm(wheelFile);
    }
    await writeFile(path.join(fresh, RECEIPT), JSON.stringify(receipt), { flush: true });
    await replace(target, fresh, path.join(folder, 'earlier'));
  });
}

/** A folder that holds anything but an earlier installation is not ours to replace, and makes the rename fail. */
async function replace(target: string, fresh: string, aside: string): Promise<void> {
  if (existsSync(path.join(target, RECEIPT))) await rename(target, aside);
  await rename(fresh, target);
}
