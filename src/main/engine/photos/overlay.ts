import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { LycoError, messageOf } from '@/contract/errors';
import { OVERLAY_ENDING } from '@/contract/photo-names';
import { paintSkinMap } from '@/core/colour/skin-map';
import { boxCentre, longerSide } from '@/core/geometry/box';
import type { GradedFruit } from '@/core/grading/fruit';
import { type BenchSetup, correctionAt } from '@/core/grading/grade';
import { clamp } from '@/core/numbers';
import type { Picture } from '@/core/picture/picture';
import { blossomPoint } from '@/core/pose/blossom-point';
import { imageOf } from './encode';

function fruitSvg({ outline, box, pose, ripeness, blossomEnd, shape }: GradedFruit, index: number): string {
  const unit = clamp(longerSide(box) / 130, 0.4, 8);
  const [x, y] = boxCentre(box);
  const [tipX, tipY] = blossomPoint(outline, pose.blossomAngle);
  const lines = [`${index + 1} ${ripeness ?? ''}`, blossomEnd ? `note ${blossomEnd.note}` : shape.reason];
  const text = (line: string | undefined, row: number) =>
    `<text x="${x}" y="${y + (row * 15 - 3) * unit}" font-size="${13 * unit}" stroke-width="${2.5 * unit}">${line}</text>`;
  return `<polygon points="${outline.join(' ')}" fill="none" stroke="#0ff" stroke-width="${unit}"/>
    ${blossomEnd ? `<circle cx="${tipX}" cy="${tipY}" r="${3 * unit}" stroke-width="${unit}"/>` : ''}
    ${lines.map(text).join('')}`;
}

/** A folder of photos with their outlines and grades drawn on. */
export class OverlayFolder {
  private readonly used = new Set<string>();

  private constructor(
    private readonly folder: string,
    private readonly withSkinMap: boolean,
  ) {}

  static async open(folder: string, withSkinMap: boolean): Promise<OverlayFolder> {
    await mkdir(folder, { recursive: true }).catch((error) => {
      throw new LycoError('storage-failed', `Cannot make the overlay folder: ${messageOf(error)}.`);
    });
    return new OverlayFolder(folder, withSkinMap);
  }

  async write(photoFile: string, picture: Picture, fruits: GradedFruit[], { calibration }: BenchSetup): Promise<void> {
    const painted = { ...picture, data: this.withSkinMap ? Uint8Array.from(picture.data) : picture.data };
    for (const { outline } of this.withSkinMap ? fruits : [])
      paintSkinMap(painted, outline, correctionAt(outline, calibration));
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${picture.width}" height="${picture.height}"
      font-family="sans-serif" font-weight="bold" text-anchor="middle" fill="#fff" stroke="#000" paint-order="stroke"
      stroke-linejoin="round">${fruits.map(fruitSvg).join('')}</svg>`;
    const drawn = imageOf(painted)
      .composite([{ input: Buffer.from(svg) }])
      .jpeg({ quality: 90 });
    await drawn.toFile(path.join(this.folder, this.freshName(photoFile) + OVERLAY_ENDING)).catch((error) => {
      throw new LycoError('storage-failed', `Cannot write its overlay: ${messageOf(error)}`);
    });
  }

  /** Photos in different folders may share a name, and some disks ignore letter case. */
  private freshName(photoFile: string): string {
    const stem = path.parse(photoFile).name;
    let name = stem;
    for (let copy = 2; this.used.has(name.toLowerCase()); copy++) name = `${stem}-${copy}`;
    this.used.add(name.toLowerCase());
    return name;
  }
}
