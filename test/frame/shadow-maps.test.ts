import fc from 'fast-check';
import { expect, test } from 'vitest';

import { Disturbances } from '../../src/renderer/frame/scene/disturbances';
import { Cascades } from '../../src/renderer/frame/shadow/cascades';
import { chosenAmong } from '../../src/renderer/frame/shadow/chosen-lights';
import { presetOf } from '../../src/renderer/frame/shadow/presets';
import { lightSchema } from '../../src/shared/document/look/light';
import { axesOf, distanceOf, orbited, panned, spreadOf } from '../../src/shared/geometry/pose';
import { add, magnitude, normalized, scaled, subtract } from '../../src/shared/geometry/vector';

const SIZE = { width: 1920, height: 1080 };
const LAND = { min: [-2000, -1, -2000], max: [2000, 40, 2000] };
const STREET = { position: [0, 1.7, 0], target: [3, 2, -10], fov: 60 };
const HIGH = presetOf('high', 'hardware');

const between = (min, max) =>
  fc.integer({ min: 0, max: 1e6 }).map((n) => min + ((max - min) * n) / 1e6);
const within = (reach) => fc.tuple(...[0, 1, 2].map(() => between(-reach, reach)));
const directions = fc
  .oneof(
    fc.constantFrom([0, -1, 0], [1, 0, 0], [0, 1, 0], [1, -0.01, 0]),
    within(1)
      .filter((vector) => magnitude(vector) > 0.1)
      .map(normalized),
  )
  .map(normalized);
const poses = fc
  .record({
    target: within(30),
    away: directions,
    log: between(-1, 3),
    fov: between(2, 120),
    ortho: fc.boolean(),
  })
  .map(({ away, log, ...pose }) => ({
    ...pose,
    position: add(pose.target, scaled(away, 10 ** log)),
  }));

/** Its texel in the map, and its depth. */
function placeIn({ toClip, origin, width, height }, point) {
  const [x, y, z] = subtract(point, origin);
  const [right, up, depth] = [0, 1, 2].map(
    (row) => x * toClip[row] + y * toClip[row + 4] + z * toClip[row + 8] + toClip[row + 12],
  );
  return [((1 + right) * width) / 2, ((1 - up) * height) / 2, depth];
}

function pointSeen(pose, [x, y], distance) {
  const { right, up, forward } = axesOf(pose);
  const aside = scaled(
    add(scaled(right, (x * SIZE.width) / SIZE.height), scaled(up, y)),
    spreadOf(pose),
  );
  return pose.ortho
    ? add(pose.position, add(scaled(aside, distanceOf(pose)), scaled(forward, distance)))
    : add(pose.position, scaled(normalized(add(forward, aside)), distance));
}

test('after any moves, each point in view lies in the cascades that the shaders may choose for it', () => {
  let checked = 0;
  const qualities = fc.constantFrom('low', 'medium', 'high', 'ultra');
  const moves = fc.array(within(0.15), { minLength: 3, maxLength: 3 });
  const property = fc.property(
    directions,
    between(0, 12),
    qualities,
    poses,
    moves,
    (direction, size, quality, first, steps) => {
      const preset = presetOf(quality, 'hardware');
      const cascades = new Cascades(direction, size, preset);
      let pose = first;
      for (const [yaw, right, forward] of steps) {
        const reach = distanceOf(pose);
        pose = panned(orbited(pose, 100 * yaw, 0), right * reach, 0, forward * reach);
        const { places, values } = cascades.aim({ ...SIZE, pose }, LAND, undefined, false);
        expect(
          Math.max(...places.flatMap(({ map }) => [map.width, map.height])),
        ).toBeLessThanOrEqual(preset.side);
        for (const corner of [
          [0, 0],
          [1, 1],
          [-1, 1],
          [1, -1],
          [-1, -1],
          [0, -1],
        ])
          for (let distance = reach / 30; distance < 200 * reach; distance *= 1.3) {
            const point = pointSeen(pose, corner, distance);
            if (point.some((value, i) => value < LAND.min[i] || value > LAND.max[i])) continue;
            const away = magnitude(subtract(point, add(values.anchor, pose.position)));
            places.forEach(({ map }, i) => {
              if (away >= values.ends[i] || away < (values.blends[i - 1] ?? 0)) return;
              const [x, y, depth] = placeIn(map, point);
              const margin = Math.min(x, y, map.width - x, map.height - y) - map.border;
              if (!(margin > -1e-3 && depth >= 0 && depth <= 1))
                expect.fail(`${point} is outside cascade ${i}`);
              checked++;
            });
          }
      }
    },
  );
  fc.assert(property, { numRuns: 300 });
  expect(checked).toBeGreaterThan(10_000);
});

test('on a walk that turns, texels keep their size and their place in the world, and few maps are redrawn', () => {
  const cascades = new Cascades(normalized([-1, -2, -0.7]), 0.5, HIGH);
  const [layers, texels] = [new Set(), new Set()];
  let pose = STREET;
  for (let frame = 0; frame < 600; frame++) {
    pose = panned(orbited(pose, 0.3, 0), 0, 0, 0.03);
    for (const { layer, map } of cascades.aim({ ...SIZE, pose }, LAND, undefined, false).places) {
      layers.add(layer);
      texels.add(map.texel);
      const [x, y] = placeIn(map, [0, 0, 0]);
      expect(Math.hypot(x - Math.round(x), y - Math.round(y))).toBeLessThan(1e-6);
    }
  }
  expect(texels.size).toBe(HIGH.cascades);
  expect(layers.size).toBeLessThan(0.05 * 600 * HIGH.cascades);
});

test('a settled picture has the same cascades, however the camera came there', () => {
  const [fresh, travelled] = [0, 1].map(() => new Cascades([0.6, -0.8, 0], 0.5, HIGH));
  travelled.aim({ ...SIZE, pose: panned(STREET, 0.2, 0) }, LAND, undefined, false);
  const aimOf = (cascades, renews) =>
    cascades.aim({ ...SIZE, pose: STREET }, LAND, undefined, renews);
  const first = aimOf(fresh, true);
  expect(aimOf(travelled, false)).not.toEqual(first);
  expect(aimOf(travelled, true)).toEqual(first);
  expect(aimOf(fresh, true).places[0].layer).toBe(first.places[0].layer);
});

test('a small world has one map, which no orbit redraws', () => {
  const cascades = new Cascades([0.6, -0.8, 0], 0.5, HIGH);
  const prop = { min: [-1, 0, -1], max: [1, 2, 1] };
  const layers = [0, 70, 180].flatMap((yaw) => {
    const pose = orbited({ position: [0, 2, 5], target: [0, 1, 0], fov: 40 }, yaw, 0);
    return cascades.aim({ ...SIZE, pose }, prop, undefined, false).places.map(({ layer }) => layer);
  });
  expect(new Set(layers).size).toBe(1);
});

const sun = (illuminance, shadows?) => ({
  type: 'sun',
  direction: [0, -1, 0],
  illuminance,
  shadows,
});
const lamp = (intensity, shadows?) => ({ type: 'point', position: [0, 0, 0], intensity, shadows });

test.each([
  ['the brightest sun and lamp', [lamp(5), sun(100), lamp(9)], [1, 2], []],
  ['two suns before a lamp', [lamp(1e6), sun(100), sun(200)], [2, 1], []],
  ['lamps before the moon', [sun(0.3), lamp(5), lamp(9)], [2, 1], []],
  ['one that asks before a brighter', [sun(100), lamp(9), lamp(5, true)], [0, 2], []],
  ['the sun before those that ask', [lamp(9, true), lamp(5, true), sun(100)], [2, 0], [1]],
  ['none that declines or is dark', [sun(100, false), lamp(0, true), lamp(1)], [2], []],
  ['the first of equals', [lamp(5), lamp(5), lamp(5)], [0, 1], []],
  ['none of none', [], [], []],
])('shadows go to %s', (_, lights, shadowed, refused) => {
  expect(chosenAmong(lights.map((light) => lightSchema.parse(light)))).toEqual({
    shadowed,
    refused,
  });
});

test('whoever has missed more disturbances than are remembered is told that they could be anywhere', () => {
  const disturbances = new Disturbances();
  const boxAt = (x) => ({ min: [x, 0, 0], max: [x + 1, 1, 1] });
  for (let i = 0; i < 100; i++) disturbances.add(undefined, boxAt(i));
  expect([100, 98, 0].map((count) => disturbances.since(count))).toEqual([
    [],
    [boxAt(98), boxAt(99)],
    undefined,
  ]);
  disturbances.addEverywhere();
  expect([101, 100].map((count) => disturbances.since(count))).toEqual([[], undefined]);
});
