/**
 * Lays Y on a true arc about the centre (radius, 0), and goes straight on beyond the arc's ends.
 *
 * Behind that centre the two ends' halves of space meet, and the length along the arc would jump
 * from one to the other. So near that half-plane, the fold, it fades to zero. With more than half a
 * turn the fold would cross the solid.
 */
import { affineOf, compose } from '../../geometry/affine';
import { type Box, enclosing, pointBox } from '../../geometry/box';
import * as portable from '../../geometry/portable';
import { clamp, type Vector } from '../../geometry/vector';
import { defineWarp, type Numbers } from '../definition';
import { atan2, cos, sin } from '../maths/functions';
import { dot, LENGTH, length, literal, RATIO } from '../maths/scalar';
import { AXES, choice, degrees, span } from '../parameters';
import { ALONG } from '../parts/along-axis';

/** `limit` is half the arc's angle, in turns. */
const FIELDS = { radius: LENGTH, limit: RATIO };
type Arc = Numbers<keyof typeof FIELDS>;

/** In radii: how far from the fold the fading reaches. */
const FADE = 1 / 8;

/** In turns. A flatter arc keeps this one's radius, and is shorter for it. */
const FLATTEST = 1e-5;

const TURN = 2 * Math.PI;

/** Where the solid's point goes. */
function bent({ radius, limit }: Arc, [x, y, z]: Vector): Vector {
  const angle = clamp(y / radius, -TURN * limit, TURN * limit);
  const [sine, cosine, beyond] = [portable.sin(angle), portable.cos(angle), y - radius * angle];
  return [radius - (radius - x) * cosine + beyond * sine, (radius - x) * sine + beyond * cosine, z];
}

/** The least distance of the range from zero. */
function gap(low: number, high: number): number {
  return Math.max(low, -high, 0);
}

function reachFromCentre(radius: number, { min, max }: Box): number {
  return portable.hypot(Math.max(radius - min[0], max[0] - radius), Math.max(-min[1], max[1]));
}

export const bend = defineWarp({
  name: 'bend',
  summary: 'Bends the solid round an arc. Its middle line keeps its length.',
  parameters: {
    angle: degrees(-180, 180).describe('Between the two ends.'),
    length: span.describe(
      'Of the part that bends, centred on the origin. The rest stays straight.',
    ),
    axis: choice(AXES)
      .default('y')
      .describe('The axis that bends. Y and Z bend to +X, and X to +Y.'),
    heading: degrees(-360, 360)
      .default(0)
      .describe('Turns the side that it bends to about the axis.'),
  },
  fields: FIELDS,
  pack({ angle, length: arc }) {
    const turns = Math.abs(angle) / 360;
    return { radius: arc / (TURN * Math.max(turns, FLATTEST)), limit: turns / 2 };
  },
  axes({ angle, axis, heading }) {
    // Exchanging two axes reverses the sense of a turn.
    const turn = (axis === 'y' ? heading : -heading) + (angle < 0 ? 180 : 0);
    return compose(ALONG[axis], affineOf({ rotation: [0, turn, 0] }));
  },
  warp([x, y, z], { radius, limit }) {
    const turns = atan2(y.over(radius), literal(1).minus(x.over(radius))).clamp(
      limit.negated(),
      limit,
    );
    const [sine, cosine, half] = [sin(turns), cos(turns), sin(turns.times(0.5))];
    // Written so that a large radius multiplies only what is small.
    const across = dot([x, y], [cosine, sine.negated()]).plus(
      radius.times(half).times(half).times(2),
    );
    const along = dot([x, y], [sine, cosine]).plus(radius.times(turns.times(TURN).minus(sine)));
    const kept = length(radius.minus(x).max(0), y).over(radius.times(FADE)).min(1);
    // Without this push, all of the fold would come to one point at half a turn.
    const push = x.minus(radius).max(0).times(literal(1).minus(kept));
    return [across.plus(push), along.times(kept), z];
  },
  bounds(arc, { min, max }) {
    const { radius, limit } = arc;
    const end = TURN * limit * radius;
    const heights = [min[1], max[1], ...[-end, 0, end].map((y) => clamp(y, min[1], max[1]))];
    const box = heights
      .flatMap((y): Vector[] => [
        [min[0], y, min[2]],
        [max[0], y, max[2]],
      ])
      .map((point) => pointBox(bent(arc, point)))
      .reduce(enclosing);
    const fade = FADE * radius;
    if (max[0] < radius - fade) return box;
    const behind = max[0] + fade + Math.max(-min[1], max[1]);
    return enclosing(box, {
      min: [radius - fade, -fade, min[2]],
      max: [behind + fade, fade, max[2]],
    });
  },
  lipschitz({ radius, limit }, region) {
    const { min, max } = region;
    const [fade, height] = [FADE * radius, gap(min[1], max[1])];
    if (portable.hypot(Math.max(radius - max[0], 0), height) >= fade) {
      return Math.max(1, radius / portable.hypot(gap(min[0] - radius, max[0] - radius), height));
    }
    const along = 1 / FADE + (TURN * limit * radius + reachFromCentre(radius, region)) / fade;
    return portable.hypot(along, 2 + Math.max(max[0] - radius, 0) / fade);
  },
});
