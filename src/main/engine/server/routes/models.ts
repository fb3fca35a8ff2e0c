import { z } from 'zod';
import { LIMITS } from '@/contract/limits';
import type { Station } from '../../services/station';
import { checkModelFiles } from '../../vision/manifest';
import { type Routes, upload } from './route';

/** The body is the folder's files end to end. Their names and sizes are joined by "/", which no name can hold. */
const folderQuery = z.object({
  folder: z.string().max(LIMITS.pathLength),
  names: z.string().transform((text) => text.split('/')),
  sizes: z
    .string()
    .transform((text) => text.split('/').map(Number))
    .pipe(z.array(z.int().min(0))),
});

export function modelsRoutes(station: Station): Routes {
  return {
    'POST /model': upload(folderQuery, async ({ folder, names, sizes }, body) => {
      let end = 0;
      const parts = sizes.map((size) => {
        end += size;
        return body.subarray(end - size, end);
      });
      const files = await checkModelFiles(folder, async (name) => parts[names.indexOf(name)]);
      return station.announce(await station.model.library.add(files, station.model.check));
    }),
  };
}
