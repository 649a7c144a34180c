import { readFileSync } from 'node:fs';

import { describe, expect, test } from 'vitest';

import { placementsOf, visiblePlacements } from '../../src/shared/document/placements';
import { readWorld } from '../../src/shared/document/read';
import { locator } from '../../src/shared/document/text';
import { mapPoint } from '../../src/shared/geometry/affine';
import { Refusal } from '../../src/shared/refusal';

const read = (text) => readWorld('w.json', text);
const withShapes = (shapes) => `{"kiln": 1, "creations": {"a": {"shapes": [${shapes}]}}}`;
const withKeys = (keys) => `{"kiln": 1, "creations": {"a": {"shapes": []}}, ${keys}}`;
const BALL = '"shape": "sphere", "radius": 1';

test('comments, trailing commas, CRLF and any letter case in names read like a clean file', () => {
  const clean = `{"kiln": 1, "sky": {"type": "uniform", "luminance": 1}, "lights": [{"type": "sun", "direction": [0, -1, 0]}],
    "creations": {"Bülle": {"shapes": [{${BALL}, "blend": "xor", "modifiers": [{"op": "mirror", "axis": "x"}]}]}}}`;
  const typed = `// a ball\r\n${clean}`
    .replace(/"(uniform|sun|sphere|xor|mirror|x)"/g, (name) => name.toUpperCase())
    .replaceAll('}]', '}, /* more? */\r\n]');
  expect(read(typed)).toEqual(read(clean));
  expect(read(clean).creations.Bülle.cell).toBe(0.02);
});

test('a path with a missing key is placed where it ends, though a later key is there', () => {
  const placeOf = locator('{"a": {\n"b": 1}}');
  expect(placeOf(['a', 'gone', 'b'])).toEqual(placeOf(['a']));
  expect(placeOf(['a', 'b'])).not.toEqual(placeOf(['a']));
});

test('a refusal gives the file, line and column, the key path, and the nearest right name', () => {
  const text = `{\r\n"kiln": 1,\r\n"creations": {"a/b": {"shapes": [\r\n  {"shapes": [{${BALL}, "positon": [1, 0, 0]}]}]}}}`;
  expect(() => read(text)).toThrow(
    new Refusal(
      'w.json:4:48: /creations/a~1b/shapes/0/shapes/0/positon: unknown key "positon". Did you mean "position"?',
    ),
  );
});

test.each([
  ['', 'w.json:1:1: the file is empty'],
  ['[]', 'must be an object'],
  ['{"kiln": 1,\n "creations": {', 'w.json:2:16: where the file ends: a closing } is missing'],
  ['{"kiln": 1 "creations": {}}', 'a comma is missing'],
  ['{“kiln”: 1}', 'straight double quotes'],
  ['{"kiln": 1, "kiln": 1}', '"kiln" is given twice'],
  ['{"kiln": 1, "creations": {"__proto__": {}}}', 'cannot be a name'],
  ['['.repeat(100_000), 'nested more than 128 deep'],
  ['{"creations": {}}', '/kiln: is required'],
  ['{"kiln": "1", "creations": {}}', 'must be 1, not "1"'],
  ['{"kiln": 2, "objects": {}}', 'format 2, which is newer than this Kiln reads (1)'],
  ['{"kiln": 1, "Creations": {}}', 'Did you mean "creations"?'],
  [withShapes('{"shape": "cylindre"}'), 'unknown name "cylindre". Did you mean "cylinder"?'],
  [
    withShapes('{"shape": "sphere", "raduis": 1}'),
    /^[^\n]*Did you mean "radius"\?\n.*radius: is required/,
  ],
  [withShapes('{"type": "sphere", "radius": 1}'), 'unknown key "type". Did you mean "shape"?'],
  [withShapes('{"shaps": []}'), 'Did you mean "shapes"?'],
  [withShapes('{"radius": 1}'), 'needs "shape"'],
  [withShapes('3'), 'must be a shape or a group'],
  [withShapes('{"shape": "sphere", "radius": "1"}'), 'must be a number, not "1"'],
  [withShapes('{"shape": "sphere", "radius": -1}'), 'must be more than 0, not -1'],
  [withShapes('{"shape": "sphere", "radius": 1e999}'), 'not Infinity'],
  [withShapes('{"shape": "box", "size": [1, 2]}'), /size.*3 items, not 2/],
  [withShapes(`{${BALL}, "blend": "subtrac"}`), 'Did you mean "subtract"?'],
  [withShapes(`{${BALL}, "scale": 0}`), 'a scale of zero'],
  [withShapes(`{${BALL}, "rotation": [0, 0, 0, 0]}`), 'a quaternion of zero'],
  [withShapes(`{${BALL}, "rotation": 90}`), 'must be three angles'],
  [withShapes(`{${BALL}, "modifiers": [{"op": "twirl"}]}`), 'Did you mean "twist"?'],
  [withShapes(`{${BALL}, "material": "constructor"}`), 'no material is named "constructor"'],
  [withShapes(`{${BALL}, "id": "x"}, {${BALL}, "id": "x"}`), 'another node has the id "x"'],
  [
    withShapes('{"shape": "extrude", "depth": 1, "profile": [[0, 0], [1, 1], [2, 2]]}'),
    'encloses nothing',
  ],
  [withShapes('{"shape": "revolve", "profile": [[-1, 0], [1, 1], [2, 0]]}'), 'must be at least 0'],
  [
    withShapes(`${'{"shapes": ['.repeat(33)}${']}'.repeat(33)}`),
    'groups are nested more than 32 deep',
  ],
  [withKeys('"materials": {"m": {"color": "red"}}'), 'a colour in hex'],
  [withKeys('"placements": [{"creation": "b"}]'), 'no creation is named "b"'],
  [
    withKeys('"placements": [{"creation": "a", "id": 0}, {"creation": "a", "id": 0}]'),
    'another placement has the id 0',
  ],
  [withKeys('"placements": [{"creation": "a", "id": 4294967295}]'), 'at most 4294967294'],
  [withKeys('"placements": [{"creation": "a", "parent": 7}]'), 'no placement has the id 7'],
  [
    withKeys(
      '"placements": [{"creation": "a", "id": 1, "parent": 2}, {"creation": "a", "id": 2, "parent": 1}]',
    ),
    'its own ancestor',
  ],
  [withKeys('"cameras": {"c": {"position": [0, 0, 0]}}'), 'the same point'],
])('refuses bad file %#', (text, cause) => {
  expect(() => read(text)).toThrow(Refusal);
  expect(() => read(text)).toThrow(cause);
});

test('every truncation of the sample world is refused, and none crashes the reader', () => {
  const text = readFileSync('resources/worlds/pottery-yard.world.json', 'utf8').trimEnd();
  for (let length = 0; length < text.length; length += 37)
    expect(() => read(text.slice(0, length))).toThrow(Refusal);
});

describe('placements', () => {
  const placed = (...entries) =>
    read(
      withKeys(
        `"placements": ${JSON.stringify(entries.map((entry) => ({ creation: 'a', ...entry })))}`,
      ),
    );

  test('without the key, each creation stands once', () => {
    const world = read('{"kiln": 1, "creations": {"a": {"shapes": []}, "b": {"shapes": []}}}');
    expect(placementsOf(world)).toEqual([
      { id: 1, creation: 'a' },
      { id: 2, creation: 'b' },
    ]);
  });

  test('a missing id is one that no other has, and 0 is an id', () => {
    expect(
      placementsOf(placed({}, { id: 0 }, { id: 1 }, {}, { id: 3 })).map(({ id }) => id),
    ).toEqual([2, 0, 1, 4, 3]);
  });

  test('a child moves and hides with its parent, wherever it is listed', () => {
    const world = placed(
      { id: 5, parent: 0, position: [1, 0, 0] },
      { id: 0, rotation: [0, 90, 0], scale: 2, position: [0, 3, 0] },
      { id: 6, hidden: true },
      { id: 7, parent: 6 },
    );
    const visible = visiblePlacements(world);
    expect(visible.map(({ id }) => id)).toEqual([5, 0]);
    expect(mapPoint(visible[0].toWorld, [0, 0, 0])).toEqual([0, 3, -2]);
  });
});
