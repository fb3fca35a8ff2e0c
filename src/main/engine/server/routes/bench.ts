import { z } from 'zod';
import { stepSchema } from '@/contract/calibration';
import { LIMITS } from '@/contract/limits';
import { sizeOfFrame, viewSchema } from '@/contract/live';
import { validate } from '@/contract/validate';
import { calibrate } from '../../services/calibrating';
import { Intake } from '../../services/intake';
import type { Station } from '../../services/station';

import { type Routes, upload } from './route';

const intoLot = z.object({ lotId: z.uuid() });

export function benchRoutes(station: Station): Routes {
  const { store } = station;
  const intake = new Intake(station);
  const photoQuery = intoLot.extend({ name: z.string().max(LIMITS.pathLength) });
  const captureQuery = viewSchema.extend({ ...intoLot.shape, secondSide: z.stringbool().default(false) });
  const calibrateFrame = upload(viewSchema.extend({ step: z.string() }), async ({ camera, step }, frame) => {
    const checked = validate(stepSchema, JSON.parse(step));
    return station.announce(
      await calibrate(store, camera, sizeOfFrame(frame), (before) => station.vision.examine(frame, before, checked)),
    );
  });
  return {
    'POST /preview': upload(viewSchema, (view, frame) => intake.previewFrame(view, frame)),
    'POST /capture': upload(captureQuery, (view, frame) =>
      intake.captureFrame(view, view.lotId, frame, view.secondSide),
    ),
    'POST /photo': upload(photoQuery, ({ lotId, name }, photo) => intake.addPhoto(lotId, name, photo)),
    'POST /calibrate': calibrateFrame,
  };
}
