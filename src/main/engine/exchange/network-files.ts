/** The two files through which the paper's networks, trained in Python, join a comparison. */
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { LycoError, messageOf } from '@/contract/errors';
import { validate } from '@/contract/validate';
import type { Contender, Specimen } from '@/core/shape/comparison';
import { NOTES } from '@/core/shape/notes';
import { sha256Of } from '../sha256';

export interface FeatureSet {
  /** Of the fruit's names, notes and folds. Predictions made for another split would be scored on training fruit. */
  split: string;
  fruit: { name: string; note: number; fold: number; paper: number[]; augmented: number[][]; aligned: number[] }[];
}

const predictionsSchema = z.object({
  model: z.string().max(60),
  pca: z.boolean(),
  split: z.string(),
  notes: z.record(z.string(), z.literal(NOTES)).refine((notes) => Object.keys(notes).length > 0, 'It is empty'),
});

export function featureSetOf(specimens: readonly Specimen[], folds: readonly number[]): FeatureSet {
  const fruit = specimens.map(({ name, note, paper, augmented, features }, i) => ({
    name,
    note,
    fold: folds[i],
    paper,
    augmented,
    aligned: features,
  }));
  return { split: sha256Of(JSON.stringify(fruit.map(({ name, note, fold }) => [name, note, fold]))), fruit };
}

export async function readPredictions(file: string, { split, fruit }: FeatureSet): Promise<Contender> {
  try {
    const predictions = validate(predictionsSchema, JSON.parse(new TextDecoder().decode(await readFile(file))));
    if (predictions.split !== split) throw new Error('they were made for other fruit or other folds');
    return {
      name: predictions.model,
      usesPca: predictions.pca,
      notes: fruit.map(({ name }) => predictions.notes[name]),
    };
  } catch (error) {
    throw new LycoError('bad-input', `The predictions in ${file} cannot be used: ${messageOf(error)}`);
  }
}
