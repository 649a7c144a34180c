import { expect, test } from 'vitest';

import { openView } from '../support/view';

const SIZE = { width: 33, height: 33 };
const DARK = { type: 'uniform', luminance: 0 };
const ALBEDO = ((0xbc / 255 + 0.055) / 1.055) ** 2.4;
const MATT = { color: '#fff', specular: 0 };

/** A floor at y = 0 in the dark, seen from above. The middle pixel shows `origin`. */
function floor(material, lights, origin = [0, 0, 0]) {
  const at = (...point) => point.map((value, i) => value + origin[i]);
  return {
    materials: { floor: material },
    creations: {
      floor: { cell: 1, shapes: [{ shape: 'box', size: [40, 4, 40], material: 'floor' }] },
    },
    placements: [{ id: 1, creation: 'floor', position: at(0, -2, 0) }],
    sky: DARK,
    lights,
    cameras: { main: { position: at(0, 30, 0), target: origin, fov: 0.5 } },
  };
}

const nitsOf = async ({ viewer }, x = 16, y = 16) => (await viewer.probe(x, y)).luminance;
const errorOf = (value, expected) => Math.abs(value / expected - 1);
const setLights = (view, ...lights) => view.run(`world.set "" lights ${JSON.stringify(lights)}`);

test('a rough floor under a sun gives albedo × lux × cos ÷ π', async () => {
  const view = await openView(floor({ color: '#bcbcbc', roughness: 1 }, []), SIZE);
  for (const angle of [0, 0.8, 1.4]) {
    const direction = [Math.sin(angle), -Math.cos(angle), 0];
    await setLights(view, { type: 'sun', direction, illuminance: 1e5, color: '#ffd0a0' });
    expect(errorOf(await nitsOf(view), (ALBEDO * 1e5 * Math.cos(angle)) / Math.PI)).toBeLessThan(
      0.03,
    );
  }
});

test('a lamp follows the inverse square inside a quarter of its range, and gives nothing at its range', async () => {
  const view = await openView(floor(MATT, []), SIZE);
  const nitsFrom = async (height, rest) => {
    await setLights(view, { type: 'point', position: [0, height, 0], intensity: 500, ...rest });
    return nitsOf(view);
  };
  for (const height of [0.5, 4]) {
    const expected = 500 / height ** 2 / Math.PI;
    expect(errorOf(await nitsFrom(height, { range: 16 }), expected)).toBeLessThan(0.02);
  }
  expect(await nitsFrom(15.9, { range: 16 })).toBeGreaterThan(0);
  expect(await nitsFrom(16.001, { range: 16, intensity: 1e12 })).toBe(0);
});
