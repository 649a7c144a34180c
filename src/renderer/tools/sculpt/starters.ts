/** The proportions in which each shape is first placed. */
import { anglesOf, neat } from '../../../shared/document/frames';
import type { JsonObject } from '../../../shared/document/json';
import { namesOf, SHAPES } from '../../../shared/field/registry';
import { affineOf, compose } from '../../../shared/geometry/affine';
import { along, perAxis } from '../../../shared/geometry/vector';
import type { ToolBlend } from '../settings';
import { standingOn, unlessZero } from '../space';
import type { Spot } from './site';

interface Starter {
  /** For a radius of 1. Every number in it is a length. */
  readonly sizes: JsonObject;
  /** More of them, for one that is subtracted. */
  readonly cutting?: JsonObject;
  /** From its origin down to its lowest point. */
  readonly base: number;
  /** Whether it lies down, with its Z along the normal. */
  readonly lies?: boolean;
}

// prettier-ignore
const STARTERS: Readonly<Partial<Record<string, Starter>>> = {
  sphere: { sizes: { radius: 1 }, base: 1 },
  box: { sizes: { size: [2, 2, 2] }, base: 1 },
  cylinder: { sizes: { radius: 1, height: 2 }, base: 1 },
  cone: { sizes: { radius: 1, height: 2 }, base: 1 },
  capsule: { sizes: { radius: 0.5, length: 1.5 }, base: 1.25 },
  torus: { sizes: { radius: 0.8, tube: 0.2 }, base: 0.2 },
  ellipsoid: { sizes: { radii: [1, 0.5, 0.75] }, base: 0.5 },
  plane: { sizes: {}, base: 0 },
  extrude: {
    sizes: { profile: [[-1, -1], [1, -1], [1, 0], [0, 0], [0, 1], [-1, 1]], depth: 1 },
    base: 0.5,
    lies: true,
  },
  revolve: {
    sizes: { profile: [[0, -1], [0.6, -1], [1, -0.2], [0.4, 0.6], [0.6, 1], [0, 1]] },
    base: 1,
  },
  path: {
    sizes: { points: [[-1, -0.5, 0, 0.25], [-0.5, 0.5, 0, 0.25], [0.5, 0.5, 0, 0.25], [1, -0.5, 0, 0.25]], curve: true },
    base: 0.6,
  },
  roundcone: { sizes: { radius: 0.6, topRadius: 0.3, length: 1.2 }, base: 1.2 },
  prism: { sizes: { radius: 1, height: 1.5 }, base: 0.75 },
  star: { sizes: { radius: 1, innerRadius: 0.45, depth: 0.4 }, base: 0.2, lies: true },
  trapezoid: { sizes: { size: [2, 1.5, 1.5], topWidth: 1 }, base: 0.75 },
  wedge: { sizes: { size: [2, 1, 1.5] }, base: 0.5 },
  stairs: { sizes: { size: [2, 1.5, 1.5] }, base: 0.75 },
  lens: { sizes: { radius: 1, thickness: 0.7 }, base: 0.35 },
  superellipsoid: { sizes: { radii: [1, 0.6, 0.8] }, base: 0.6 },
  // At an odd number of quarter periods, the box cuts off no loose corners.
  gyroid: { sizes: { size: [1.8, 1.8, 1.8], period: 0.8, thickness: 0.1 }, base: 0.9 },
  thread: {
    sizes: { radius: 0.6, height: 2, pitch: 0.25 },
    cutting: { clearance: 0.02 },
    base: 1,
  },
  text: { sizes: { text: 'Text', height: 0.8, depth: 0.2 }, base: 0.1, lies: true },
};

/** Those of the field's shapes that a click can place, in its order. */
export const PLACEABLE_SHAPES = namesOf(SHAPES).filter((name) => STARTERS[name]);

/** As a share of its base: how far an added shape sinks, to hold on to a curved surface. */
const SINKING = 0.2;

/** As a share of the radius: how deep a plane cuts. */
const SLICE = 0.25;

function sized(value: unknown, radius: number): unknown {
  if (Array.isArray(value)) return value.map((item) => sized(item, radius));
  return typeof value === 'number' ? neat(value * radius) : value;
}

/** A shape's own keys at this radius. Nothing if it has no starter. */
export function starterSizes(shape: string, radius: number, cuts = false): JsonObject | undefined {
  const starter = STARTERS[shape];
  const sizes = Object.entries({ ...starter?.sizes, ...(cuts && starter?.cutting) });
  return starter && Object.fromEntries(sizes.map(([key, size]) => [key, sized(size, radius)]));
}

/** A plane has no end, so it can only cut away or paint. */
export function blendFor(shape: string, blend: ToolBlend): ToolBlend {
  return shape === 'plane' && blend !== 'paint' ? 'intersect' : blend;
}

/** How a shape meets the surface: standing on it, a little sunk into it, or with its middle on it. */
export type Seating = 'standing' | 'sunk' | 'centred';

export function starterNode(
  shape: string,
  radius: number,
  spot: Spot,
  seating: Seating,
  cuts: boolean,
): JsonObject {
  const { base, lies } = STARTERS[shape]!;
  const share = { standing: 1, sunk: 1 - SINKING, centred: 0 }[seating];
  const lift = radius * (base === 0 ? -SLICE : share * base);
  const turn = compose(standingOn(spot.normal), affineOf({ rotation: [lies ? -90 : 0, 0, 0] }));
  const angles = anglesOf(turn);
  return {
    shape,
    ...starterSizes(shape, radius, cuts),
    position: unlessZero(along(spot.position, spot.normal, lift)),
    rotation:
      shape === 'sphere' ? undefined : unlessZero(perAxis((i) => Number(angles[i].toFixed(2)))),
  };
}
