import type { Writing } from '../document/views/faces';

/** Tells the picture of a text from all other images of its world. */
export function idOfWriting({ text, font, align }: Writing): string {
  return `text ${JSON.stringify([text, font, align])}`;
}

export function idOfImage(file: string): string {
  return `color ${file}`;
}
