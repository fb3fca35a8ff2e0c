import { sha256Of } from '../sha256';
import type { Store } from '../store/store';

export async function checkPhoto({ photos }: Store, sha256: string): Promise<'intact' | 'altered' | 'missing'> {
  if (!photos.has(sha256)) return 'missing';
  return sha256Of(await photos.read(sha256)) === sha256 ? 'intact' : 'altered';
}
