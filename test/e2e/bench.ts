import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import type { Picture } from '@/core/picture/picture';
import { imageOf } from '@/main/engine/photos/encode';

/** Changes what the camera sees, by playing a canvas in the page's video. */
export async function showPicture(page: Page, shown: Picture): Promise<void> {
  const png = await imageOf(shown).png({ compressionLevel: 1 }).toBuffer();
  await page.evaluate(async (base64) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]));
    const canvas = Object.assign(document.createElement('canvas'), { width: picture.width, height: picture.height });
    const [video] = document.getElementsByTagName('video');
    clearInterval(Number(video.dataset.painter));
    video.dataset.painter = `${setInterval(() => canvas.getContext('2d')?.drawImage(picture, 0, 0), 100)}`;
    video.srcObject = canvas.captureStream();
    await video.play();
  }, png.toString('base64'));
}

/** Types a code and Enter as a scanner does. The keys carry their own times, so a busy machine cannot part them. */
export async function scan(page: Page, code: string, under?: 'caps lock' | 'input method'): Promise<void> {
  await page.evaluate(
    ([text, mode]) => {
      const events = [...text, '\n'].map((character) => {
        const [isLetter, shiftKey] = [/[a-z]/i.test(character), /[A-Z]/.test(character)];
        const named = { '\n': 'Enter', '-': 'Minus', ' ': 'Space' }[character];
        const swapped = shiftKey ? character.toLowerCase() : character.toUpperCase();
        const key = mode === 'input method' ? 'Process' : character === '\n' ? 'Enter' : mode ? swapped : character;
        const init = { key, shiftKey, modifierCapsLock: mode === 'caps lock', bubbles: true, cancelable: true };
        return new KeyboardEvent('keydown', {
          ...init,
          code: named ?? (isLetter ? `Key${character.toUpperCase()}` : `Digit${character}`),
        });
      });
      for (const event of events) document.activeElement?.dispatchEvent(event);
    },
    [code, under] as const,
  );
}

/** Presses the picture at a point of a frame that is 1280 × 720. */
export async function touch(page: Page, x: number, y: number): Promise<void> {
  const stage = page.locator('.pointer');
  const { width, height } = (await stage.boundingBox()) as DOMRect;
  const zoom = Math.min(width / 1280, height / 720);
  await stage.click({ position: { x: width / 2 + (x - 640) * zoom, y: height / 2 + (y - 360) * zoom } });
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}
