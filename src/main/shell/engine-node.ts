import { existsSync } from 'node:fs';
import path from 'node:path';
import { INSTALL_ROOT } from '../engine/install-root';

const CARRIED = path.join(INSTALL_ROOT, 'node', process.platform === 'win32' ? 'node.exe' : 'node');

/** The Node that the native libraries were built for: the packaged app's own, or the one that ran `npm start`. */
export const ENGINE_NODE = existsSync(CARRIED) ? CARRIED : (process.env.LYCO_NODE ?? 'node');

export function builtScript(name: 'engine' | 'lyco'): string {
  return path.join(INSTALL_ROOT, 'out', 'main', `${name}.js`);
}
