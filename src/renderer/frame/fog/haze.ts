/** Height fog in the shaders' terms. */
import { linearColor } from '../../../shared/document/color';
import type { Fog } from '../../../shared/document/look/fog';
import { cornersOf, enclosingAll, grown, pointBox } from '../../../shared/geometry/box';
import { distanceOf, type Pose } from '../../../shared/geometry/pose';
import { magnitude, subtract } from '../../../shared/geometry/vector';
import type { Content } from '../content';

/** The mean cosine by which light is turned at a `glow` of 1. */
const MOST_FORWARD = 0.85;

/** Long shadows reach past the world's bounds. */
const SHADOW_REACH = 1.5;

/** The grid's 1, in nits for each candela of the brightest lamp. */
const UNIT = 0.01;

export function mediumValues({
  color,
  density,
  glow,
}: Pick<Fog, 'color' | 'density' | 'glow'>): object {
  return { color: linearColor(color), density, forwardness: MOST_FORWARD * glow };
}

/** Gives the values of `Haze` for each pose. */
export function hazeValuesOf(fog: Fog, { look, extent }: Content): (pose: Pose) => object {
  const lamps = look.lighting.lights.filter(({ range }) => range > 0);
  const brightest = lamps.reduce((most, { strength }) => Math.max(most, ...strength), 1e-10);
  const lit = lamps.map(({ position, range }) => grown(pointBox(position), range));
  const bounds = enclosingAll(extent.box ? [extent.box, ...lit] : lit);
  const corners = bounds ? cornersOf(bounds) : [];
  return (pose) => ({
    ...mediumValues(fog),
    height: fog.height - pose.position[1],
    falloff: fog.falloff,
    evenDistance: distanceOf(pose) / 2,
    reach:
      SHADOW_REACH *
      Math.max(distanceOf(pose), ...corners.map((at) => magnitude(subtract(at, pose.position)))),
    unit: UNIT * brightest,
  });
}
