/** Photos and outlines as a COCO instance set, with people's corrections applied. */
import sharp from 'sharp';
import { remarksOf } from '@/contract/exports';
import { translatorFor } from '@/contract/locales/i18n';
import type { Capture, StoredFruit } from '@/contract/lots';
import { type Box, clipBox } from '@/core/geometry/box';
import { area, bounds, type Point } from '@/core/geometry/outline';
import { clamp, round } from '@/core/numbers';
import { upright } from '../../photos/decode';
import { capturesOfLot } from '../../store/captures';
import { fruitOfCapture } from '../../store/fruit';
import type { LotHead } from '../../store/lots';
import type { Store } from '../../store/store';
import { writeZip, type ZipEntry } from '../write-zip';
import { type FruitRecord, noteOf, type Selection } from './selection';

const TOMATO = { id: 1, name: 'tomato', supercategory: 'fruit' };

/** Outlines are of the upright sRGB picture, and training code often ignores a photo's rotation and profile. */
async function asGraded(photo: Buffer): Promise<{ bytes: Buffer; ending: string }> {
  const { format, orientation = 1, hasProfile, channels, depth } = await sharp(photo).metadata();
  const isPlain = orientation === 1 && !hasProfile && channels === 3 && depth === 'uchar';
  if (isPlain && (format === 'jpeg' || format === 'png'))
    return { bytes: photo, ending: format === 'png' ? 'png' : 'jpg' };
  return { bytes: await upright(photo).jpeg({ quality: 95, chromaSubsampling: '4:4:4' }).toBuffer(), ending: 'jpg' };
}

function attributesOf(fruit: StoredFruit, record?: FruitRecord) {
  return {
    fruit_id: fruit.id,
    presentation: fruit.presentation,
    ripeness: fruit.ripeness,
    ripeness_by: fruit.givenRipeness ? 'person' : fruit.ripeness && 'station',
    note: noteOf(fruit) ?? null,
    note_by: fruit.givenNote ? 'person' : fruit.blossomEnd && 'forest',
    blossom_angle: fruit.pose.doubt ? null : round((fruit.pose.blossomAngle * 180) / Math.PI + 360, 1) % 360,
    defect: fruit.defect,
    cut_off: fruit.cutOff,
    corrections: record?.corrections,
    colour_calibrated: fruit.colourCalibrated,
    forest_taught: record?.forestTaught,
  };
}

/** A fruit that was counted from a better view is still in this picture. As a crowd it is neither taught nor held against a model. */
function annotationOf(fruit: StoredFruit, { width, height }: Capture, record?: FruitRecord) {
  const outline = fruit.outline.map(([x, y]): Point => [round(clamp(x, 0, width), 1), round(clamp(y, 0, height), 1)]);
  return {
    category_id: TOMATO.id,
    iscrowd: fruit.leftOut ? 1 : 0,
    bbox: bounds(outline).map((value) => round(value, 1)),
    area: round(area(outline), 1),
    segmentation: [outline.flat()],
    attributes: fruit.leftOut ? {} : attributesOf(fruit, record),
  };
}

/** Fruit that the photo shows but another capture holds. Only their boxes are known. */
function crowdsOf({ db }: Store, capture: Capture) {
  const stored = db
    .prepare<[string], string | null>('SELECT other_fruit FROM captures WHERE id = ?')
    .pluck()
    .get(capture.id);
  const boxes: Box[] = JSON.parse(stored ?? '[]');
  return boxes.map((box) => {
    const [x, y, width, height] = clipBox(box, capture);
    const corners = [x, y, x + width, y, x + width, y + height, x, y + height];
    return {
      category_id: TOMATO.id,
      iscrowd: 1,
      bbox: [x, y, width, height],
      area: width * height,
      segmentation: [corners],
      attributes: {},
    };
  });
}

/** For each capture whose photo was written, its image's id and file name. */
type Written = Map<string, { id: number; file_name: string }>;

async function* photoEntries(selection: Selection, written: Written): AsyncGenerator<ZipEntry> {
  const { store, lotIds, summary } = selection;
  for (const [index, lotId] of lotIds.entries()) {
    for (const { id, photoSha256 } of capturesOfLot(store, lotId)) {
      selection.report(index, lotIds.length);
      if (!store.photos.has(photoSha256)) {
        summary.expiredPhotos++;
        continue;
      }
      const { bytes, ending } = await asGraded(await store.photos.read(photoSha256));
      written.set(id, { id: written.size + 1, file_name: `images/${id}.${ending}` });
      yield { name: `images/${id}.${ending}`, content: [bytes], isCompressed: true };
    }
  }
}

function* jsonArray(batches: Iterable<object[]>): Generator<string> {
  let separator = '';
  yield '[';
  for (const items of batches) {
    if (!items.length) continue;
    yield `${separator}\n${items.map((item) => JSON.stringify(item)).join(',\n')}`;
    separator = ',';
  }
  yield '\n]';
}

function* annotationsFile(selection: Selection, written: Written): Generator<string> {
  const { store, summary } = selection;
  const imagesOf = (lot: LotHead) => capturesOfLot(store, lot.id).filter(({ id }) => written.has(id));
  const images: object[][] = [];
  let [count, instances] = [0, 0];
  const annotations = selection.map(({ lot, fruits }) => {
    const [captures, records] = [imagesOf(lot), new Map(fruits.map((fruit) => [fruit.id, fruit]))];
    const about = { lot: lot.code, variety: lot.variety, simulated: lot.simulated };
    images.push(
      captures.map(({ id, width, height, takenAt }) => ({
        ...written.get(id),
        width,
        height,
        date_captured: takenAt,
        ...about,
      })),
    );
    return captures.flatMap((capture) => {
      const held = fruitOfCapture(store, capture.id);
      const outlined = held
        .filter(({ leftOut }) => leftOut !== 'removed')
        .map((fruit) => annotationOf(fruit, capture, records.get(fruit.id)));
      const crowds = crowdsOf(store, capture);
      instances += outlined.filter(({ iscrowd }) => !iscrowd).length;
      return [...outlined, ...crowds].map((each) => ({ id: ++count, image_id: written.get(capture.id)?.id, ...each }));
    });
  });
  yield `{"licenses":[],"categories":${JSON.stringify([TOMATO])},"annotations":`;
  yield* jsonArray(annotations);
  yield ',"images":';
  yield* jsonArray(images);
  // A fruit at the frame's edge is an instance here like any other.
  Object.assign(summary, { fruit: instances, leftOut: 0 });
  const description = 'Tomatoes outlined by Lyco’s networks, with the corrections made at the station';
  yield `,"info":${JSON.stringify({ description, date_created: store.now(), remarks: remarksOf(summary, translatorFor('en')) })}}\n`;
}

async function* entriesOf(selection: Selection): AsyncGenerator<ZipEntry> {
  const written: Written = new Map();
  yield* photoEntries(selection, written);
  yield { name: 'annotations.json', content: annotationsFile(selection, written) };
}

export function cocoSet(selection: Selection): AsyncIterable<Buffer> {
  return writeZip(entriesOf(selection));
}
