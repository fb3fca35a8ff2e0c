import { z } from 'zod';
import { stepSchema } from '@/contract/calibration';
import { LIMITS } from '@/contract/limits';
import { fullFrameSchema, sizeOfFrame, viewSchema } from '@/contract/live';
import { validate } from '@/contract/validate';
import { calibrate } from '../../services/calibrating';
import { addPhoto } from '../../services/intake';
import type { Station } from '../../services/station';
import { type Routes, upload } from './route';

const photoQuery = z.object({ lotId: z.uuid(), name: z.string().max(LIMITS.pathLength) });

export function benchRoutes(station: Station): Routes {
  const { store, counter } = station;
  return {
    'POST /preview': upload(fullFrameSchema, (query, frame) => counter.take(query, frame, false)),
    'POST /capture': upload(fullFrameSchema, (query, frame) => counter.take(query, frame, true)),
    'POST /second-side': upload(fullFrameSchema, (query, frame) => counter.takeSecondSide(query, frame)),
    'POST /photo': upload(photoQuery, ({ lotId, name }, photo) => addPhoto(station, lotId, name, photo)),
    'POST /calibrate': upload(viewSchema.extend({ step: z.string() }), async ({ camera, step }, frame) => {
      const checked = validate(stepSchema, JSON.parse(step));
      return station.announce(
        await calibrate(store, camera, sizeOfFrame(frame), (before) => station.vision.examine(frame, before, checked)),
      );
    }),
  };
}
