import { bench } from './bench';
import { common } from './common';
import { desk } from './desk';
import { exchange } from './exchange';
import { models } from './models';
import { setup } from './setup';
import { upkeep } from './upkeep';

export const messages = { ...bench, ...common, ...desk, ...exchange, ...models, ...setup, ...upkeep };
