import type { Ripeness } from '@/core/colour/ripeness';
import type { Flag } from '@/core/grading/fruit';

/** What each flag tells the operator, on the screen and on the command line. */
export const FLAG_ADVICE: Record<Flag, string> = {
  'cut-off': 'Cut off: move it into view',
  'no-scale': 'No scale is set',
  'no-skin': 'Colour unreadable: check the light',
  'too-small': 'Too small: bring the camera closer',
  'on-end': 'Turn on its side',
  'direction-unclear': 'Which end? Set the blossom end',
  'against-convention': 'Lies the wrong way: turn it round',
  'tip-touching': 'Tip touches: move it apart',
  touching: 'Touches another fruit',
  'hidden-dimple': 'Flat, or a hidden dimple: cut to tell',
};

export const UNTAUGHT_FOREST = 'The shape forest has seen no breeder’s labels: it learnt from drawn fruit only.';

/** They differ in lightness as well as hue, and always stand beside a word. */
export const RIPENESS_COLOURS: Record<Ripeness, string> = {
  unripe: '#8fbf5a',
  'half-ripe': '#f0b03f',
  ripe: '#d2412f',
};
