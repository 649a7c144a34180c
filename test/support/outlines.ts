import { profileBox } from '../../src/shared/field/parts/profile';

const areaOfLoop = (loop) =>
  Math.abs(
    loop.reduce((sum, [x, y], i) => sum + x * loop.at(i - 1)[1] - y * loop.at(i - 1)[0], 0),
  ) / 2;

/** Its area, its box, and how many holes each island has. */
export function measureOutlines({ islands }, unit = 1) {
  const signed = islands.flatMap((loops) =>
    loops.map((loop, i) => (i ? -1 : 1) * areaOfLoop(loop)),
  );
  const { min, max } = profileBox(islands.flat(2));
  return {
    area: signed.reduce((a, b) => a + b) / unit ** 2,
    min: [min[0] / unit, min[1] / unit],
    max: [max[0] / unit, max[1] / unit],
    size: [(max[0] - min[0]) / unit, (max[1] - min[1]) / unit],
    holes: islands.map((loops) => loops.length - 1).sort(),
  };
}
