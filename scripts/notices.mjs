import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ROOT } from './prepare.mjs';

/** @param {string[]} parts */
const read = (...parts) => readFileSync(path.resolve(ROOT, ...parts), 'utf8');

/** @param {string} title @param {string} text */
export const notice = (title, text) => `${'='.repeat(80)}\n${title}\n${'='.repeat(80)}\n\n${text.trim()}\n\n`;

/** The installed folders of the libraries that stay outside the bundles, with all that they need. */
export function runtimeLibraries() {
  const locked = Object.entries(JSON.parse(read('package-lock.json')).packages);
  return locked
    .filter(([folder, { dev }]) => folder && !dev && existsSync(path.join(ROOT, folder)))
    .map(([folder]) => folder);
}

/** @param {string} folder */
function noticeOfPackage(folder) {
  const { name, version, license } = JSON.parse(read(folder, 'package.json'));
  const names = readdirSync(path.join(ROOT, folder));
  // libvips lists its parts and their licences in its README.
  const wanted = name.startsWith('@img/sharp-') ? /^(licen[cs]e|readme)/i : /^(licen[cs]e|notice)/i;
  return notice(
    `${name} ${version} (${license})`,
    names
      .filter((file) => wanted.test(file))
      .map((file) => read(folder, file))
      .join('\n'),
  );
}

/** Vite lists what it bundled from JavaScript. Fonts come in through CSS. */
export function thirdPartyNotices() {
  /** @type {{ name: string, version: string, identifier?: string, text?: string }[]} */
  const bundled = ['main', 'renderer'].flatMap((part) => JSON.parse(read('out', part, 'licences.json')));
  const fonts = readdirSync(path.join(ROOT, 'node_modules/@fontsource-variable')).map(
    (name) => `node_modules/@fontsource-variable/${name}`,
  );
  const texts = readdirSync(path.join(ROOT, 'resources/licences')).filter((name) => name.endsWith('.txt.gz'));
  const notices = new Set([
    notice('The bench networks', read('models/bench/README.md')),
    ...bundled.map(({ name, version, identifier, text = '' }) => notice(`${name} ${version} (${identifier})`, text)),
    ...[...fonts, ...runtimeLibraries()].map(noticeOfPackage),
    ...texts.map((name) =>
      notice(
        name.replace('.txt.gz', ''),
        String(gunzipSync(readFileSync(path.join(ROOT, 'resources/licences', name)))),
      ),
    ),
  ]);
  return `Lyco includes the work below. In the desktop app, the notices of Electron and Chromium come with Electron's files.\n\n${[...notices].join('')}`;
}
