// Makes this system's installers in `release`. With --quick they are hardly compressed.
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { notice, runtimeLibraries } from './notices.mjs';
import { prepare, ROOT, run } from './prepare.mjs';

/** The oldest Node that is still supported. */
const OLDEST_NODE = 22;
const DEBIAN_NEEDS = 'libgtk-3-0t64 | libgtk-3-0, libasound2t64 | libasound2, libnss3, libgbm1, libstdc++6';
/** Sources, build leftovers and other systems' binaries. */
const UNWANTED = new RegExp(
  `better-sqlite3/(deps|src|build/(?!Release(/better_sqlite3\\.node)?$))|/prebuilds/(?!${process.platform}-${process.arch})|linuxmusl|\\.(map|d\\.[cm]?ts)$`,
);

const isQuick = process.argv.includes('--quick');
const manifest = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
const ownElectron = process.env.ELECTRON_OVERRIDE_DIST_PATH;
const RELEASE = path.join(ROOT, 'release');
const WORK = path.join(RELEASE, 'work');
const NAME = `lyco-${manifest.version}-${process.platform}-${process.arch}${ownElectron ? '-test-runtime' : ''}`;

/** The app carries the Node that runs this, because the native libraries were built for it. */
function nodeLicence() {
  const [major, folder] = [Number.parseInt(process.versions.node, 10), path.dirname(process.execPath)];
  const licence = ['LICENSE', '../LICENSE', '../share/doc/nodejs/LICENSE']
    .map((name) => path.join(folder, name))
    .find(existsSync);
  const isWhole = !Object.entries(process.config.variables).some(
    ([name, value]) => name.startsWith('node_shared') && value === true,
  );
  if (major >= OLDEST_NODE && process.release.lts && isWhole && licence) return readFileSync(licence, 'utf8');
  console.error(
    `The app carries the Node that packages it, and ${process.version} at ${process.execPath} will not do.`,
  );
  console.error(`Use the Node project's own build of an LTS release, ${OLDEST_NODE} or later, with its LICENSE file.`);
  process.exit(1);
}

/** @param {string} from @param {string} to */
function copy(from, to) {
  cpSync(path.resolve(ROOT, from), to, {
    recursive: true,
    dereference: true,
    filter: (file) => !UNWANTED.test(file.replaceAll(path.sep, '/')),
  });
}

/** Plain files and no archive, because Node must read them too. @param {string} app */
function fillApp(app) {
  for (const name of [...manifest.files, ...runtimeLibraries(), 'LICENSE', 'README.md'])
    copy(name, path.join(app, name));
  copy(process.execPath, path.join(app, 'node', process.platform === 'win32' ? 'node.exe' : 'node'));
  const launcher = process.platform === 'win32' ? 'lyco.cmd' : 'lyco';
  copy(`packaging/${launcher}`, path.join(app, 'bin', launcher));
  writeFileSync(path.join(app, 'out', 'THIRD-PARTY-NOTICES.txt'), notice(`Node.js ${process.version}`, nodeLicence()), {
    flag: 'a',
  });
}

/** @typedef {{ appOutDir: string, packager: { getResourcesDir(folder: string): string } }} Packed */

async function buildWithElectron() {
  const { name, productName, version, description, main } = manifest;
  const project = path.join(WORK, 'project');
  copy(main, path.join(project, main));
  writeFileSync(
    path.join(project, 'package.json'),
    JSON.stringify({ name, productName, version, description, main, author: 'The Lyco project' }),
  );
  const icon = path.join(ROOT, 'resources', 'icon.png');
  const { build } = createRequire(path.join(ROOT, 'packaging', 'package.json'))('electron-builder');
  await build({
    projectDir: project,
    publish: 'never',
    config: {
      appId: 'org.lyco.station',
      electronVersion: createRequire(import.meta.url)('electron/package.json').version,
      electronDist: ownElectron,
      electronLanguages: ['en-US', 'en', 'zh-TW', 'zh_TW'],
      directories: { output: process.platform === 'linux' ? WORK : RELEASE },
      artifactName: `${NAME}.\${ext}`,
      asar: false,
      // The libraries are for the carried Node, and are not rebuilt for Electron.
      beforeBuild: () => false,
      afterPack: (/** @type {Packed} */ { packager, appOutDir }) =>
        fillApp(path.join(packager.getResourcesDir(appOutDir), 'app')),
      publish: null,
      compression: isQuick ? 'store' : 'normal',
      icon,
      linux: { target: 'dir', executableName: 'lyco-station' },
      win: { target: ['nsis', 'zip'] },
      nsis: { oneClick: false, perMachine: false, differentialPackage: false },
      mac: {
        target: 'dmg',
        identity: '-',
        hardenedRuntime: false,
        extendInfo: { NSCameraUsageDescription: 'Lyco grades the fruit that the camera sees.' },
      },
    },
  });
}

/** By tar and dpkg-deb, which the system has: electron-builder would download tools of its own for both. */
function wrapForLinux() {
  const [root, app] = [path.join(WORK, 'deb'), path.join(WORK, 'deb', 'opt', 'lyco')];
  for (const folder of ['DEBIAN', 'opt', 'usr/bin']) mkdirSync(path.join(root, folder), { recursive: true });
  renameSync(path.join(WORK, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`), app);
  symlinkSync('resources/app/bin/lyco', path.join(app, 'lyco'));
  run('chmod -R u+w,go=rX release/work/deb');
  run(
    `tar -c --owner=0 --group=0 -I "gzip -${isQuick ? 1 : 6}" -f release/${NAME}.tar.gz -C release/work/deb/opt lyco`,
  );

  symlinkSync('../../opt/lyco/lyco', path.join(root, 'usr/bin/lyco'));
  copy('packaging/lyco.desktop', path.join(root, 'usr/share/applications/lyco.desktop'));
  copy('resources/icon.svg', path.join(root, 'usr/share/icons/hicolor/scalable/apps/lyco.svg'));
  // Where a system forbids user namespaces, Chromium's sandbox needs this helper to run as root.
  chmodSync(path.join(app, 'chrome-sandbox'), 0o4755);
  const control = {
    Package: 'lyco',
    Version: manifest.version,
    Architecture: process.arch === 'x64' ? 'amd64' : process.arch,
    Section: 'science',
    Maintainer: 'The Lyco project',
    Depends: DEBIAN_NEEDS,
    Description: manifest.description,
  };
  writeFileSync(
    path.join(root, 'DEBIAN', 'control'),
    Object.entries(control)
      .map(([field, value]) => `${field}: ${value}\n`)
      .join(''),
  );
  run(`dpkg-deb --root-owner-group ${isQuick ? '-Zgzip -z1' : '-Zxz'} --build release/work/deb release/${NAME}.deb`);
}

nodeLicence();
process.umask(0o022);
prepare();
run('node scripts/assemble.mjs');
run('npm ci --prefix packaging --loglevel=error');
rmSync(RELEASE, { recursive: true, force: true });
await buildWithElectron();
if (process.platform === 'linux') wrapForLinux();
rmSync(WORK, { recursive: true });
console.log(`The installers are in ${RELEASE}.`);
