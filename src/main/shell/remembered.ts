import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { app } from 'electron';
import { z } from 'zod';
import { LANGUAGES } from '@/contract/locales/languages';
import { log } from '../engine/upkeep/log';

/** What the shell needs before the engine can tell it. Losing it costs nothing but the window's place. */
const rememberedSchema = z
  .object({
    bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }),
    isMaximised: z.boolean(),
    isFullScreen: z.boolean(),
    language: z.enum(LANGUAGES),
  })
  .partial();
type Remembered = z.infer<typeof rememberedSchema>;

const file = () => path.join(app.getPath('userData'), 'window.json');

export function remembered(): Remembered {
  try {
    return rememberedSchema.parse(JSON.parse(readFileSync(file(), 'utf8')));
  } catch {
    return {};
  }
}

export function remember(changes: Remembered): void {
  try {
    writeFileSync(file(), JSON.stringify({ ...remembered(), ...changes }));
  } catch (error) {
    log.warn('The window was not remembered:', error);
  }
}
