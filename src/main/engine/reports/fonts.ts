import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { INSTALL_ROOT } from '../install-root';

const ASSETS = path.join(INSTALL_ROOT, 'out', 'renderer', 'assets');

interface Face {
  rule: string;
  family: string;
  url: string;
  ranges: number[][];
}

function faceOf(rule: string): Face {
  const matchOf = (pattern: RegExp) => pattern.exec(rule)?.[1] ?? '';
  const ranges = matchOf(/unicode-range:([^;}]+)/)
    .split(',')
    .map((range) => range.trim().slice('U+'.length))
    .map((range) => (range.includes('?') ? [range.replaceAll('?', '0'), range.replaceAll('?', 'f')] : range.split('-')))
    .map((ends) => ends.map((end) => Number.parseInt(end, 16)));
  return { rule, ranges, family: matchOf(/font-family:([^;]+)/), url: matchOf(/url\(([^)]+)\)/) };
}

/** The screens' own fonts, which come in slices by character. */
async function bundledFaces(): Promise<Face[]> {
  const sheets = (await readdir(ASSETS)).filter((name) => name.endsWith('.css'));
  const texts = await Promise.all(sheets.map((name) => readFile(path.join(ASSETS, name), 'utf8')));
  return (texts.join('').match(/@font-face\s*{[^}]+}/g) ?? []).map(faceOf);
}

/** Embeds the slices that the page needs, because an offline workstation may have no Chinese font at all. */
export async function withFonts(html: string): Promise<string> {
  // As a browser does: Inter where it has the character, and within a family the last slice that has it.
  const faces = (await bundledFaces()).reverse();
  const preferred = [...faces.filter(({ family }) => family.includes('Inter')), ...faces];
  const needed = new Set(
    [...new Set(html)].flatMap((character) => {
      const code = character.codePointAt(0) ?? 0;
      return preferred.find(({ ranges }) => ranges.some(([from, to = from]) => code >= from && code <= to)) ?? [];
    }),
  );
  const rules = [...needed].map(async ({ rule, url }) => {
    const font = await readFile(path.join(ASSETS, path.basename(url)));
    return rule.replace(url, `data:font/woff2;base64,${font.toString('base64')}`);
  });
  const style = `<style>${(await Promise.all(rules)).join('\n')}</style>`;
  return html.replace('</head>', () => `${style}</head>`);
}
