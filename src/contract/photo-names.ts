/** Formats that Lyco cannot read are here too, so that such a photo gets its error and is not passed over. */
const PHOTO_ENDING = /\.(jpe?g|jpe|jfif|png|tiff?|webp|hei[cf]|avif|bmp|gif|jxl|dng|cr[23]|nef|arw|raf|orf|rw2)$/i;

/** Lyco's own drawings end so, and must not be graded when their folder is. */
export const OVERLAY_ENDING = '.overlay.jpg';

export function isHidden(name: string): boolean {
  return name.startsWith('.') || name === '__MACOSX';
}

/** Whether a file met inside a folder is meant as a photo. */
export function isPhotoName(name: string): boolean {
  return PHOTO_ENDING.test(name) && !isHidden(name) && !name.endsWith(OVERLAY_ENDING);
}

/** The order of a file manager: 2.jpg before 10.jpg. */
export const compareNames = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });
