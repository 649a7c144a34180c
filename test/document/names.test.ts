import { expect, test } from 'vitest';

import { readWorld } from '../../src/shared/document/read';
import { editing } from '../support/random-edits';

const [COMPOSED, DECOMPOSED] = ['st\u00f6ne', 'sto\u0308ne'];
test('a name matches however its accents are encoded, and the file keeps its own spelling', async () => {
  const text = JSON.stringify({
    kiln: 1,
    materials: { [DECOMPOSED]: { metallic: 0 } },
    creations: { [COMPOSED]: { shapes: [{ shape: 'sphere', radius: 1, material: COMPOSED }] } },
    placements: [{ id: 1, creation: DECOMPOSED, scale: 1 }],
  });
  const { edited, run } = editing(text);
  await run(`world.set /materials/${DECOMPOSED} metallic 1; world.set 1 scale 2`);
  expect(edited.text()).toBe(
    text.replace('"metallic":0', '"metallic":1').replace('"scale":1', '"scale":2'),
  );
  expect((await run(`world.add material ${COMPOSED}`)).text).toContain('is there already');
});

test('two keys that look the same are one key given twice', () => {
  const materials = { [COMPOSED]: {}, [DECOMPOSED]: {} };
  expect(() => readWorld('w', JSON.stringify({ kiln: 1, creations: {}, materials }))).toThrow(
    'given twice',
  );
});
