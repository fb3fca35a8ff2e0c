import { LycoError } from '@/contract/errors';
import type { CocoPhoto } from './coco';

function classesOf(photos: readonly CocoPhoto[]): string[] {
  return [...new Set(photos.flatMap(({ annotations }) => annotations.map(({ className }) => className)))].sort();
}

/** The labels' classes that a pattern matches, where * stands for any text and ? for one character. */
function matching(pattern: string, photos: readonly CocoPhoto[]): string[] {
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replaceAll('*', '.*')
    .replaceAll('?', '.');
  const [all, expression] = [classesOf(photos), new RegExp(`^${source}$`, 'su')];
  const matches = all.filter((name) => expression.test(name));
  if (matches.length) return matches;
  throw new LycoError('bad-input', `"${pattern}" matches none of the labels’ classes: ${all.join(', ')}.`);
}

export function photosShowing(pattern: string, photos: readonly CocoPhoto[]): CocoPhoto[] {
  const wanted = matching(pattern, photos);
  return photos.filter(({ annotations }) => annotations.some(({ className }) => wanted.includes(className)));
}

/** Each rule is PATTERN=NAME, and the first that matches a class renames it. An empty name drops the class. */
export function namesUnder(rules: readonly string[], photos: readonly CocoPhoto[]): Map<string, string> {
  const names = new Map(classesOf(photos).map((name) => [name, name]));
  for (const rule of rules.toReversed()) {
    const equals = rule.indexOf('=');
    if (equals < 0) throw new LycoError('bad-input', `--rename takes PATTERN=NAME, and "${rule}" has no "=".`);
    for (const name of matching(rule.slice(0, equals), photos)) names.set(name, rule.slice(equals + 1));
  }
  return names;
}

/** Gives every label one of the model's classes. One class and one kind of label need not have the same name. */
export function inClassesOf(modelClasses: string[], names: Map<string, string>, photos: CocoPhoto[]): CocoPhoto[] {
  const kept = [...new Set(names.values())].filter(Boolean);
  const isOneToOne = modelClasses.length === 1 && kept.length === 1;
  const unknown = kept.filter((name) => !modelClasses.includes(name));
  if (unknown.length && !isOneToOne) {
    const cause = `The labels have classes that the model lacks: ${unknown.join(', ')}. Its own are: ${modelClasses.join(', ')}.`;
    const match = `${modelClasses.length > 1 ? unknown[0] : '*'}=${modelClasses[0]}`;
    throw new LycoError(
      'bad-input',
      `${cause} Match them as in --rename "${match}", or drop one as in --rename "${unknown[0]}=".`,
    );
  }
  return photos.map((photo) => ({
    ...photo,
    annotations: photo.annotations.flatMap((annotation) => {
      const name = names.get(annotation.className);
      return name ? [{ ...annotation, className: isOneToOne ? modelClasses[0] : name }] : [];
    }),
  }));
}
