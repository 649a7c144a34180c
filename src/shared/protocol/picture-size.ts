import { LARGEST_PICTURE, type Size } from './messages';

/** Finishes "… must be". */
export const SIZE_WANTED = `like 1920x1080, with sides up to ${LARGEST_PICTURE}`;

export function parseSize(text: string): Size | undefined {
  const [width, height] = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number) ?? [0, 0];
  const fits = Math.min(width, height) >= 1 && Math.max(width, height) <= LARGEST_PICTURE;
  return fits ? { width, height } : undefined;
}
