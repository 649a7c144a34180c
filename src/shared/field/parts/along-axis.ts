import { type Affine, IDENTITY } from '../../geometry/affine';
import type { Axis } from '../parameters';

const { x, y, z } = IDENTITY;

/** For a warp that is written along Y: exchanges Y with another axis. */
export const ALONG: Readonly<Record<Axis, Affine>> = {
  x: { ...IDENTITY, x: y, y: x },
  y: IDENTITY,
  z: { ...IDENTITY, y: z, z: y },
};
