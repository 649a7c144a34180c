/**
 * The value at a point is the length t which, added to each radius, puts the point on the surface.
 * So an offset is a superellipsoid again: exact on the axes, and mitred towards the corners.
 *
 * The reciprocal of the norm is concave in t, so Newton's method climbs to t from below, and its
 * first step is exact on the surface. Deep inside, the radii stop shrinking and the norm takes over.
 */
import { z } from 'zod';

import { pow } from '../../geometry/portable';
import { defineShape } from '../definition';
import { exp, log } from '../maths/functions';
import { LENGTH, literal, RATIO, type Scalar } from '../maths/scalar';
import { size, triple } from '../parameters';
import { aroundCentre } from '../parts/extent';

const NEWTON_STEPS = 4;

/** As a share of the shortest radius: how far the radii shrink. */
const SHRINKING = 0.5;

/** Keeps the logarithm's argument above zero. */
const LEAST = 1e-7;

/** Covers what the last step leaves undone. */
const UNSETTLED = 1.05;

const exponent = z.number().min(1).max(50);

/** A norm, and its logarithm's rate of fall as the radii grow. */
interface Norm {
  readonly value: Scalar;
  readonly fall: Scalar;
}

function joined(a: Norm, b: Norm, power: Scalar): Norm {
  const isSecond = a.value.below(b.value);
  const pick = (key: keyof Norm): [Scalar, Scalar] => [
    isSecond.choose(b[key], a[key]),
    isSecond.choose(a[key], b[key]),
  ];
  const [[larger, smaller], [largerFall, smallerFall]] = [pick('value'), pick('fall')];
  const share = exp(log(smaller.over(larger).max(LEAST)).times(power));
  const sum = share.plus(1);
  return {
    value: larger.times(exp(log(sum).over(power))),
    fall: largerFall.plus(smallerFall.times(share)).over(sum),
  };
}

/** The norm that is dual to the one with this exponent. */
function dualNorm(a: number, b: number, power: number): number {
  const [smaller, larger] = [Math.abs(a), Math.abs(b)].sort((p, q) => p - q);
  if (power === 1 || larger === 0) return larger;
  const dual = power / (power - 1);
  return larger * pow(1 + pow(smaller / larger, dual), 1 / dual);
}

/** @param aspect The longest radius over the shortest, where they have shrunk the most. */
function steepest(aspect: number, leastPower: number): number {
  // Kantorovich's inequality bounds the first.
  return leastPower >= 2
    ? (1 + aspect) / (2 * Math.sqrt(aspect))
    : aspect * pow(3, 1 / leastPower - 0.5);
}

export const superellipsoid = defineShape({
  name: 'superellipsoid',
  summary: 'Between an octahedron, an ellipsoid and a box: a cushion, a pebble or a bar of soap.',
  parameters: {
    radii: triple(size),
    exponent: exponent.default(4).describe('1 has flat facets, 2 is round, and more is squarer.'),
    verticalExponent: exponent
      .optional()
      .describe('The same for the outline from the side, if it differs from that from above.'),
  },
  // The radii are shares of the longest.
  fields: { longest: LENGTH, x: RATIO, y: RATIO, z: RATIO, around: RATIO, upward: RATIO },
  lipschitz: UNSETTLED,
  pack({ radii, exponent: around, verticalExponent: upward = around }) {
    const longest = Math.max(...radii);
    const [x, y, z] = radii.map((radius) => radius / longest);
    const shortest = Math.min(x, y, z);
    const aspect = (1 - SHRINKING * shortest) / (shortest - SHRINKING * shortest);
    const lipschitz = UNSETTLED * steepest(aspect, Math.min(around, upward));
    return [{ fields: { longest, x, y, z, around, upward }, lipschitz }];
  },
  bounds: ({ radii }, level) => aroundCentre(radii, level),
  support: ({ radii, exponent: around, verticalExponent: upward = around }, [x, y, z]) =>
    dualNorm(dualNorm(radii[0] * x, radii[2] * z, around), radii[1] * y, upward),
  distance(point, { longest, x, y, z, around, upward }) {
    const radii = [x, y, z];
    const p = point.map((component) => component.abs().over(longest));
    const normAt = (t: Scalar): Norm => {
      const [u, v, w] = radii.map((radius, i) => {
        // Far away, fixed point has too few digits of the reciprocal to multiply by it.
        const grown = radius.plus(t);
        return { value: p[i].over(grown).max(LEAST), fall: literal(1).over(grown) };
      });
      return joined(joined(u, w, around), v, upward);
    };
    const shortest = x.min(y).min(z);
    const deepest = shortest.times(-SHRINKING);
    const least = p.reduce((most, value, i) => most.max(value.minus(radii[i])), deepest);

    let t = literal(0);
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const { value, fall } = normAt(t);
      t = t.plus(value.minus(1).over(fall)).max(least).held();
    }
    const { value, fall } = normAt(t);
    const rate = literal(1).over(fall).held();
    const inside = deepest.below(t).choose(rate, shortest.plus(deepest));
    return t.plus(value.minus(1).times(value.below(1).choose(inside, rate))).times(longest);
  },
});
