import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { group, pairs } from 'd3-array';
import { z } from 'zod';
import { LycoError, messageOf } from '@/contract/errors';
import { isHidden } from '@/contract/photo-names';
import type { Outline, Point } from '@/core/geometry/outline';
import { sum } from '@/core/numbers';
import type { Size } from '@/core/picture/picture';
import { type Mask, maskOfOutlines, maskOfRuns, unpackRuns } from '@/core/segmentation/mask';
import type { Truth } from '@/core/segmentation/scoring/match';
import type { LabelledPhoto } from '@/core/segmentation/scoring/scorer';

const id = z.number().or(z.string());
const fourNumbers = z.tuple([z.number(), z.number(), z.number(), z.number()]);
const polygon = z.array(z.number()).refine(({ length }) => length >= 6 && length % 2 === 0, 'a polygon needs 3 points');

const annotationSchema = z
  .object({
    image_id: id,
    category_id: id,
    bbox: fourNumbers.optional(),
    segmentation: z
      .array(polygon)
      .or(z.object({ counts: z.string().or(z.array(z.int())) }))
      .nullish(),
    iscrowd: z.number().or(z.boolean()).nullish(),
    occluded: z.boolean().optional().catch(undefined),
    stem_to_tip: fourNumbers.optional(),
  })
  .refine(({ bbox, segmentation }) => bbox || Object.keys(segmentation ?? []).length, 'it has no box and no outline');

const imageSchema = z.object({
  id,
  file_name: z.string(),
  width: z.number().optional(),
  height: z.number().optional(),
  fruit_count: z.int().optional(),
  boxes_complete: z.boolean().default(true),
});

const cocoSchema = z.object({
  images: z.array(imageSchema).min(1),
  annotations: z.array(annotationSchema),
  categories: z.array(z.object({ id, name: z.string().trim().min(1) })),
});

export type Annotation = z.infer<typeof annotationSchema> & { className: string };
export type CocoPhoto = z.infer<typeof imageSchema> & { file: string; annotations: Annotation[] };

function unreadable(file: string, why: string): LycoError {
  return new LycoError(
    'bad-input',
    `${file} cannot be used as COCO labels: ${why}. "lyco-training convert" makes COCO of other formats.`,
  );
}

async function labelsIn(fileOrFolder: string): Promise<string> {
  if (!existsSync(fileOrFolder)) throw new LycoError('not-found', `${fileOrFolder} does not exist.`);
  const names = await readdir(fileOrFolder).catch(() => undefined);
  if (!names) return fileOrFolder;
  const files = names.filter((name) => name.endsWith('.json') && !isHidden(name));
  if (files.length === 1) return path.join(fileOrFolder, files[0]);
  throw unreadable(fileOrFolder, files.length ? `name one of ${files.join(', ')}` : 'it holds no JSON file');
}

async function parse(file: string): Promise<z.infer<typeof cocoSchema>> {
  try {
    return cocoSchema.parse(JSON.parse(new TextDecoder().decode(await readFile(file))));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    throw unreadable(file, issue ? `${issue.path.join('.')}: ${issue.message}` : messageOf(error));
  }
}

/** Laboro Tomato keeps annotations/train.json beside train/. */
function findPhoto(labels: string, name: string): string {
  const { dir, name: stem } = path.parse(labels);
  const places = ['.', 'images', stem, `../${stem}`].map((place) =>
    path.resolve(dir, place, name.replaceAll('\\', '/')),
  );
  const found = places.find((place) => existsSync(place));
  if (found) return found;
  throw new LycoError('not-found', `${labels} names the photo ${name}, which is not beside it or in images/.`);
}

export async function readCoco(fileOrFolder: string): Promise<CocoPhoto[]> {
  const file = await labelsIn(fileOrFolder);
  const { images, annotations, categories } = await parse(file);
  const names = new Map(categories.map((category) => [category.id, category.name]));
  const imageIds = new Set(images.map((image) => image.id));
  if (imageIds.size < images.length) throw unreadable(file, 'two images have the same id');
  const named = annotations.map((annotation) => {
    const className = names.get(annotation.category_id);
    if (className !== undefined && imageIds.has(annotation.image_id)) return { ...annotation, className };
    throw unreadable(file, 'an annotation belongs to an image or a category that is not listed');
  });
  const byImage = group(named, ({ image_id }) => image_id);
  return images.map((image) => ({
    ...image,
    file: findPhoto(file, image.file_name),
    annotations: byImage.get(image.id) ?? [],
  }));
}

const pointsOf = (values: number[]): Outline => pairs(values).filter((_point, i) => i % 2 === 0);

function maskOf({ segmentation }: Annotation, size: Size, file: string): Mask | undefined {
  if (!segmentation) return undefined;
  if (Array.isArray(segmentation))
    return segmentation.length ? maskOfOutlines(segmentation.map(pointsOf), size) : undefined;
  const runs = typeof segmentation.counts === 'string' ? unpackRuns(segmentation.counts) : segmentation.counts;
  if (sum(runs) === size.width * size.height && runs.every((run) => run >= 0)) return maskOfRuns(runs, size);
  throw new LycoError('bad-input', `A mask of ${file} is not the size of the photo.`);
}

/** Draws a photo's labels, once its size is known. */
export function labelledPhoto(photo: CocoPhoto, { width, height }: Size, classes: readonly string[]): LabelledPhoto {
  if ((photo.width ?? width) !== width || (photo.height ?? height) !== height) {
    throw new LycoError(
      'bad-input',
      `${photo.file_name} was labelled at ${photo.width}×${photo.height} px, but is ${width}×${height} px when upright.`,
    );
  }
  const truths = photo.annotations.map((annotation): Truth => {
    const mask = maskOf(annotation, { width, height }, photo.file_name);
    return {
      label: classes.indexOf(annotation.className),
      box: annotation.bbox ?? (mask as Mask).box,
      mask,
      isCrowd: Boolean(annotation.iscrowd),
      isOccluded: annotation.occluded,
      stemToTip: annotation.stem_to_tip && (pointsOf(annotation.stem_to_tip) as [Point, Point]),
    };
  });
  const count = photo.fruit_count ?? truths.filter(({ isCrowd }) => !isCrowd).length;
  return { file: photo.file_name, width, height, count, truths: photo.boxes_complete ? truths : undefined };
}
