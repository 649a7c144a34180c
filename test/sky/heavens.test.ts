import { expect, test } from 'vitest';

import { linearColor } from '../../src/shared/document/color';
import { skySchema } from '../../src/shared/document/look/sky';
import { dot } from '../../src/shared/geometry/vector';
import { shiningLights } from '../../src/shared/light/lights';
import { heavensOf } from '../../src/shared/sky/heavens';
import { beamsOf } from '../../src/shared/sky/suns';

const skyOf = (keys) => skySchema.parse({ type: 'physical', ...keys });
const radians = (degrees) => (degrees * Math.PI) / 180;
const southAt = (elevation) => [0, Math.sin(radians(elevation)), Math.cos(radians(elevation))];

test.each([
  ['noon at an equinox', { time: 12 }, southAt(50)],
  ['sunrise', { time: 6 }, [1, 0, 0]],
  ['sunset', { time: 18 }, [-1, 0, 0]],
  ['midsummer', { time: 12, day: 171 }, southAt(73.44)],
  ['south of the equator', { time: 12, latitude: -30 }, southAt(120)],
  ['the midnight sun', { time: 0, day: 171, latitude: 80 }, southAt(180 - 13.44)],
  ['a turned compass', { time: 6, north: 90 }, [0, 0, -1]],
])('the sun stands where an almanac has it: %s', (_, keys, towards) => {
  expect(heavensOf(skyOf(keys)).sun).toEqual(towards.map((value) => expect.closeTo(value, 3)));
});

test('the moon is opposite the sun when full, at a right angle when half, and dark when new', () => {
  const cosineAt = (moonPhase) => {
    const { sun, moon } = heavensOf(skyOf({ time: 21, day: 200, moonPhase }));
    return dot(sun, moon);
  };
  expect([0.5, 0.25, 0].map(cosineAt)).toEqual([-1, 0, 1].map((value) => expect.closeTo(value, 6)));
  expect(beamsOf(skyOf({ time: 0, latitude: 0 })).moon.illuminance).toBeCloseTo(0.25, 2);
  expect(shiningLights({ sky: skyOf({ time: 0, moonPhase: 0 }) })).toEqual([]);
});

test('the sun dims and reddens all afternoon, from about 100,000 lux to nothing', () => {
  const suns = Array.from({ length: 60 }, (_, i) => beamsOf(skyOf({ time: 12.1 + i / 10 })).sun);
  expect(suns[0].illuminance).toBeGreaterThan(90_000);
  expect(suns[0].illuminance).toBeLessThan(115_000);
  suns.slice(1).forEach(({ illuminance, color }, i) => {
    expect(illuminance).toBeLessThan(suns[i].illuminance);
    expect(linearColor(color)[2]).toBeLessThanOrEqual(linearColor(suns[i].color)[2]);
  });
  expect(linearColor(suns.at(-1).color)[2]).toBeLessThan(0.05);
  expect(beamsOf(skyOf({ time: 18.1 })).sun.illuminance).toBe(0);
});

test('a timed sky takes the place of the brightest sun alone, and one without a time leaves it', () => {
  const [dim, bright] = [10, 1000].map((illuminance) => ({
    ...beamsOf(skyOf({ time: 9 })).sun,
    illuminance,
  }));
  const noon = skyOf({ time: 12 });
  expect(shiningLights({ sky: noon, lights: [dim, bright] })).toEqual([beamsOf(noon).sun, dim]);
  expect(shiningLights({ sky: skyOf({}), lights: [dim, bright] })).toEqual([dim, bright]);
});
