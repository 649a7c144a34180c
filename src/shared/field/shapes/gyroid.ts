/**
 * The surface is where g = sin x cos y + sin y cos z + sin z cos x is zero. Over the length of its
 * gradient, g is the distance to first order, and a share of g itself in that length takes out most
 * of the third order. A wall is then even to 1% up to a tenth of the period, and to 3% up to a fifth.
 */
import { scaled } from '../../geometry/vector';
import { defineShape } from '../definition';
import { cos, sin } from '../maths/functions';
import { dot, LENGTH, length, PER_METRE } from '../maths/scalar';
import { size, triple } from '../parameters';
import { aroundCentre, product } from '../parts/extent';

const SHARE = Math.sqrt(0.8);

export const gyroid = defineShape({
  name: 'gyroid',
  summary:
    'A box of one endlessly winding wall, light and stiff. Intersect it to fill another shape.',
  parameters: {
    size: triple(size).describe('Full lengths of the box along X, Y and Z.'),
    period: size.describe('The pattern repeats after this along each axis.'),
    thickness: size.describe('Of the wall. From about a third of the period it fills the box.'),
  },
  fields: { halfX: LENGTH, halfY: LENGTH, halfZ: LENGTH, frequency: PER_METRE, halfWall: LENGTH },
  // The slope is greatest at 1.015, whatever the parameters.
  lipschitz: 1.03,
  pack({ size: sides, period, thickness }) {
    const [halfX, halfY, halfZ] = scaled(sides, 0.5);
    return [{ fields: { halfX, halfY, halfZ, frequency: 1 / period, halfWall: thickness / 2 } }];
  },
  bounds: (parameters, level) => aroundCentre(scaled(parameters.size, 0.5), level),
  support: ({ size: sides }, direction) =>
    sides.reduce((sum, side, i) => sum + (side / 2) * Math.abs(direction[i]), 0),
  distance(point, { halfX, halfY, halfZ, frequency, halfWall }) {
    const turns = point.map((component) => component.times(frequency));
    const [sines, cosines] = [turns.map(sin), turns.map(cos)];
    const nextCosines = [1, 2, 0].map((i) => cosines[i]);
    const value = dot(sines, nextCosines);
    const slopes = sines.map((sine, i) =>
      cosines[i].times(nextCosines[i]).minus(sine.times(sines.at(i - 1)!)),
    );
    const radians = value.abs().over(length(...slopes, value.times(SHARE)));
    const wall = radians
      .times(1 / (2 * Math.PI))
      .over(frequency)
      .minus(halfWall);
    const box = [halfX, halfY, halfZ].map((half, i) => point[i].abs().minus(half));
    return wall.max(product(...box));
  },
});
