import { readdirSync, readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { ENTRIES, PICTURE_FOLDER } from '../../scripts/gallery/entries';
import { creationSchema } from '../../src/shared/document/schema';

test('every shape, blend, seam and modifier has an example in scripts/gallery that uses it', () => {
  const lacking = ENTRIES.filter(
    ({ key, name, shapes = [] }) => !JSON.stringify(shapes).includes(`"${key}":"${name}"`),
  );
  expect(lacking.map(({ key, name }) => `${key} ${name}`)).toEqual([]);
});

test('there is a picture of each example and no other, as `npm run gallery` leaves them', () => {
  expect(readdirSync(PICTURE_FOLDER).sort()).toEqual(ENTRIES.map(({ picture }) => picture).sort());
});

test('the page shows each example as valid JSON', () => {
  const page = readFileSync('docs/reference/gallery.md', 'utf8');
  const shown = [...page.matchAll(/```json\n(.*?)```/gs)].map(([, text]) => JSON.parse(text));
  expect(shown).toEqual(ENTRIES.map(({ shapes }) => shapes));
  for (const shapes of shown) creationSchema.parse({ shapes });
});
