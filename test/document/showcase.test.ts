import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { readDocument } from '../../src/shared/document/read';

const schema = JSON.parse(readFileSync('resources/world.schema.json', 'utf8'));

const writtenIn = (name) => {
  const file = `resources/worlds/${name}.world.json`;
  return readDocument(file, readFileSync(file, 'utf8')).written;
};

/** Each key with its value, at any depth. */
const entriesIn = (value) =>
  typeof value === 'object' && value
    ? Object.entries(value).flatMap((entry) => [entry, ...entriesIn(entry[1])])
    : [];

const gallery = ['gallery', 'gallery/garden', 'gallery/cabinet'].map(writtenIn);

test('the gallery has a use for every part of a world file', () => {
  const used = gallery.flatMap(Object.keys);
  const unused = Object.keys(schema.properties).filter((key) => !used.includes(key));
  expect(unused).toEqual(['$schema', 'units']);
});

test.each([
  ['shape', ['sphere', 'mesh'], []],
  ['op', ['mirror', 'dilate'], []],
  ['type', ['video', 'window'], ['physical', 'parallel']],
])('the gallery has every %s', (key, some, elsewhere) => {
  const known = entriesIn(schema).flatMap(([name, part]) => (name === key && part.const) || []);
  const used = entriesIn(gallery).flatMap(([name, value]) => (name === key ? value : []));
  expect(known).toEqual(expect.arrayContaining(some));
  expect([...new Set(known)].filter((name) => !used.includes(name))).toEqual(elsewhere);
});

test('the fox has a clip for each thing that a character does', () => {
  expect(Object.keys(writtenIn('fox').creations.fox.clips)).toEqual(
    expect.arrayContaining(['idle', 'walk', 'run', 'jump', 'fall']),
  );
});
