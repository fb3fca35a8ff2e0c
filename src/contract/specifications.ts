import { z } from 'zod';
import { deltaE } from '@/core/colour/lab';
import { RIPENESS, USDA_CLASSES } from '@/core/colour/ripeness';
import { RIPE_COLOURS, type Specification } from '@/core/grading/specification';
import { NOTES } from '@/core/shape/notes';
import type { LotConformity } from '@/core/statistics/lot-conformity';
import standards from '../../resources/standards/specifications.json';
import { nameSchema } from './lots';

/** Nearer than this, light and camera would decide the stage. */
const LEAST_OWN_COLOUR_GAP = 6;

const millimetres = z.number('Give sizes as numbers of millimetres.').min(0).max(300);
const percent = z.number('Give each tolerance as a percentage.').min(0).max(100);
const lab = z.tuple([z.number(), z.number(), z.number()]);

export const specificationSchema: z.ZodType<Specification, Specification> = z
  .object({
    name: nameSchema('A specification’s name').min(1, 'A specification needs a name.'),
    verified: z.boolean(),
    ripensTo: z.enum(RIPE_COLOURS),
    ownColours: z
      .object({ unripe: lab, ripe: lab })
      .refine(
        ({ unripe, ripe }) => deltaE(unripe, ripe) >= LEAST_OWN_COLOUR_GAP,
        'The ripe and unripe fruit are too alike in colour to tell apart.',
      )
      .nullable(),
    minDiameterMm: millimetres.nullable(),
    maxDiameterMm: millimetres.nullable(),
    sizeClasses: z
      .array(
        z.object({ name: nameSchema('A size class').min(1, 'Each size class needs a name.'), fromMm: millimetres }),
      )
      .max(30)
      .refine((all) => all.every(({ fromMm }, i) => !i || fromMm > all[i - 1].fromMm), 'Size classes must rise.')
      .refine(
        (all) => new Set(all.map(({ name }) => name)).size === all.length,
        'Two size classes have the same name.',
      ),
    stages: z.array(z.enum(RIPENESS)),
    usdaClasses: z.array(z.enum(USDA_CLASSES)),
    notes: z.array(z.literal(NOTES)),
    tolerances: z.object({ size: percent, colour: percent, shape: percent, defect: percent }),
    mostUnmeasured: percent,
    sampleSize: z.int('Give the sample size as a whole number.').min(1),
  })
  .refine(
    ({ minDiameterMm: least, maxDiameterMm: most }) => (least ?? 0) < (most ?? Infinity),
    'The smallest diameter must be under the largest.',
  )
  .refine(
    ({ ripensTo, usdaClasses }) => ripensTo === 'red' || !usdaClasses.length,
    'USDA colour classes are only for varieties that ripen red.',
  );

export const PRESETS: Specification[] = standards.presets.map((preset) =>
  specificationSchema.parse({
    ripensTo: 'red',
    ownColours: null,
    notes: [],
    tolerances: { size: 10, colour: 10, shape: 10, defect: 10 },
    mostUnmeasured: 10,
    ...preset,
  }),
);

export const varietySchema = nameSchema('A variety').min(1, 'A specification needs a variety.');

/** One version of a variety's specification. Versions are never changed. */
export interface StoredSpecification {
  id: string;
  variety: string;
  version: number;
  createdAt: string;
  specification: Specification;
}

export interface LotJudgement extends LotConformity {
  under: StoredSpecification;
}
