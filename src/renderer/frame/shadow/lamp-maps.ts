/** A lamp's maps: one along a spot's cone, or else one for each face of a cube. The camera changes none. */
import { axesOf } from '../../../shared/geometry/pose';
import { dot, ORIGIN, perAxis, subtract, type Vector } from '../../../shared/geometry/vector';
import type { Aim, Layer, ShadowMap } from './map';

/** A map sees this much wider than it serves, so that a penumbra's taps stay within it. */
const OVERLAP = 1.2;

/** The cosine at the edge of the widest cone that has finer texels in one map than in a cube. */
const WIDEST_CONE = 0.5;

/** From the middle of a cube's face to its corner, in radians. */
const FACE_REACH = Math.acos(1 / Math.sqrt(3));

/** In metres: the bulb of a lamp that has no radius. */
const LEAST_BULB = 1e-4;

export interface Lamp {
  readonly position: Vector;
  readonly range: number;
  readonly radius: number;
  readonly direction: Vector;
  /** The cosine at a spot's edge. Below -1 for a lamp that shines all round. */
  readonly edge: number;
}

/** In the order of the shaders' `faceOf`. */
const FACES = ['+x', '-x', '+y', '-y', '+z', '-z'].map((name, face) => ({
  name,
  forward: perAxis((i) => (i === face >> 1 ? 1 - 2 * (face & 1) : 0)),
}));

/** @param spread The tangent of half the angle that it serves. */
function mapAlong(
  { position, range, radius }: Lamp,
  direction: Vector,
  spread: number,
  side: number,
  corner: ShadowMap['corner'],
): ShadowMap {
  const { right, up, forward } = axesOf({ fov: 0, position: ORIGIN, target: direction });
  const [wide, bulb] = [OVERLAP * spread, Math.max(radius, LEAST_BULB)];
  const near = Math.min(bulb, range) / 2;
  const columns = [0, 1, 2].flatMap((i) => [
    right[i] / wide,
    up[i] / wide,
    (-forward[i] * near) / range,
    forward[i],
  ]);
  const texelPerMetre = (2 * wide) / side;
  return {
    toClip: [...columns, 0, 0, near, 0],
    origin: position,
    corner,
    width: side,
    height: side,
    texel: 0,
    texelPerMetre,
    spread: radius / (near * texelPerMetre),
    border: Math.floor((side / 2) * (1 - 1 / OVERLAP)),
    rounding: 0,
    bulb,
  };
}

/** Four faces fill a layer. Those that a wide spot does not reach are left out. */
function cubeOf(lamp: Lamp, side: number): Aim['places'] {
  const angle = Math.acos(Math.max(lamp.edge, -1));
  const reached = FACES.filter(
    ({ forward }) => Math.acos(dot(forward, lamp.direction)) < angle + FACE_REACH,
  );
  const half = side / 2;
  const maps = reached.map(({ forward }, i) =>
    mapAlong(lamp, forward, 1, half, [half * (i & 1), half * ((i >> 1) & 1)]),
  );
  const layers: Layer[] = [{ maps: maps.slice(0, 4) }, { maps: maps.slice(4) }];
  return FACES.map((face) => {
    const i = reached.indexOf(face);
    return i < 0
      ? undefined
      : { name: i > 0 ? face.name : '', map: maps[i], layer: layers[i >> 2] };
  });
}

export class LampMaps {
  private readonly places: Aim['places'];

  constructor(
    private readonly lamp: Lamp,
    side: number,
  ) {
    if (lamp.edge < WIDEST_CONE) this.places = cubeOf(lamp, side);
    else {
      const map = mapAlong(lamp, lamp.direction, Math.tan(Math.acos(lamp.edge)), side, [0, 0]);
      this.places = [{ name: '', map, layer: { maps: [map] } }];
    }
  }

  aim({ pose }: { pose: { position: Vector } }): Aim {
    const { position, direction, range, edge } = this.lamp;
    const source = subtract(position, pose.position);
    return {
      places: this.places,
      values: { source, anchor: direction, range, edge, blends: [], ends: [], top: 0 },
    };
  }
}
