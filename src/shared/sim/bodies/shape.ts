/** A body's colliders and how its mass is spread. */
import { divisionsOf, isUnbaked } from '../../document/bake-groups';
import { programOf } from '../../document/compile';
import { visible } from '../../document/geometry';
import { isGroup } from '../../document/node-schema';
import type { BodySettings } from '../../document/play/body';
import type { ColliderEntry } from '../../document/play/collider';
import type { Creation } from '../../document/schema';
import { boundsOf as boundsOfField } from '../../field/analysis';
import { type Affine, affineOf, inverse, mapDirection } from '../../geometry/affine';
import { type Box, centreOf, enclosingAll, mapBox, sizeOf } from '../../geometry/box';
import {
  add,
  along,
  dot,
  magnitude,
  ORIGIN,
  perAxis,
  scaled,
  subtract,
  type Vector,
} from '../../geometry/vector';
import { placingOf } from '../../mesh/unbaked/placing';
import { Refusal } from '../../refusal';
import { type Collider, compileCollider } from '../colliders';

/** In kg/m³: a hollow crate's. */
const DENSITY = 100;

/** In metres. A corner is met as a small sphere, which stays outside while its surface dips in. */
const BLUNTNESS = 0.02;
const THINNEST = 0.002;

export interface Shape {
  /** In the body's frame, whose origin is its centre of mass. */
  readonly colliders: readonly Collider[];
  /** The centre of mass, from the placement's origin. */
  readonly offset: Vector;
  readonly mass: number;
  readonly inverseInertia: Affine;
  /** From the centre of mass to its farthest point. */
  readonly reach: number;
  /** Whether it has no box to rest on. */
  readonly rolls: boolean;
}

/** Of the largest sphere within it. */
export function innerRadiusOf({ half, radius }: Collider): number {
  return Math.min(half[0], half[1], half[2]) + radius;
}

function boxesOf(solid: Creation): Box[] {
  if (!isUnbaked(solid)) {
    const bounds = boundsOfField(programOf(solid).root);
    if (bounds.state === 'unbounded') throw new Refusal('its creation has no end');
    return bounds.state === 'bounded' ? [bounds.box] : [];
  }
  const { triangles, copies } = placingOf(solid);
  const extreme = (pick: typeof Math.min): Vector =>
    perAxis((axis) =>
      triangles.positions.reduce(
        (most, value, i) => (i % 3 === axis ? pick(most, value) : most),
        triangles.positions[axis],
      ),
    );
  const box = { min: extreme(Math.min), max: extreme(Math.max) };
  return copies.map((copy) => mapBox(copy, box));
}

/** A capsule lies along the longest side. */
function fitted(creation: Creation, shape: ColliderEntry['shape']): ColliderEntry {
  const box = enclosingAll(divisionsOf(creation).flatMap(({ solid }) => boxesOf(solid)));
  if (!box) throw new Refusal('its creation has no solid');
  const [position, size] = [centreOf(box), sizeOf(box)];
  const [, middle, longest] = size.toSorted((a, b) => a - b);
  if (shape === 'box') return { shape, position, size: [...size], round: 0 } as ColliderEntry;
  if (shape === 'sphere') return { shape, position, radius: longest / 2 } as ColliderEntry;
  const rotation = size[1] === longest ? ORIGIN : size[0] === longest ? [0, 0, 90] : [90, 0, 0];
  const capsule = { shape, position, rotation, radius: middle / 2, length: longest - middle };
  return capsule as ColliderEntry;
}

/** Those three shapes have the keys of their colliders. */
function onlyShapeOf({ shapes, bounds }: Creation): ColliderEntry | undefined {
  const [node, ...others] = visible(shapes);
  if (!node || others.length > 0 || bounds || isGroup(node) || node.modifiers?.length)
    return undefined;
  const isPlain = ['sphere', 'capsule', 'box'].includes(node.shape);
  return isPlain ? ({ round: 0, ...node } as unknown as ColliderEntry) : undefined;
}

/** In the creation's frame. It refuses one that has neither colliders nor bounds. */
export function entriesOf(creation: Creation, { shape }: BodySettings): readonly ColliderEntry[] {
  if (shape === undefined && creation.colliders?.length) return creation.colliders;
  const only = onlyShapeOf(creation);
  return [only && (shape ?? only.shape) === only.shape ? only : fitted(creation, shape ?? 'box')];
}

function blunted(collider: Collider): Collider {
  const least = Math.max(Math.min(BLUNTNESS, innerRadiusOf(collider) / 2), THINNEST);
  const more = Math.max(least - collider.radius, 0);
  const half = perAxis((i) => Math.max(collider.half[i] - more, 0));
  return { ...collider, half, radius: collider.radius + more };
}

/** The core, the slabs on its faces, the rods on its edges and the sphere of its corners. */
function volumeOf({ half: [x, y, z], radius }: Collider): number {
  const rods = 2 * Math.PI * (x + y + z) + (4 / 3) * Math.PI * radius;
  return 8 * x * y * z + radius * (8 * (x * y + y * z + z * x) + radius * rods);
}

/** The mean square of each coordinate: exact for a sphere and a sharp box, and near it between them. */
function spreadOf({ half, radius }: Collider): Vector {
  return perAxis((i) => (half[i] * (half[i] + 1.5 * radius)) / 3 + (radius * radius) / 5);
}

function inertiaOf(colliders: readonly Collider[], masses: readonly number[]): Affine {
  const column = (axis: Vector): Vector =>
    colliders.reduce<Vector>((sum, collider, i) => {
      const { x, y, z, origin } = collider.frame;
      const [a, b, c] = spreadOf(collider);
      const own: Vector = [(b + c) * dot(x, axis), (a + c) * dot(y, axis), (a + b) * dot(z, axis)];
      const apart = along(scaled(axis, dot(origin, origin)), origin, -dot(origin, axis));
      return along(sum, add(mapDirection(collider.frame, own), apart), masses[i]);
    }, ORIGIN);
  return { x: column([1, 0, 0]), y: column([0, 1, 0]), z: column([0, 0, 1]), origin: ORIGIN };
}

/** Refuses a creation that has neither colliders nor bounds. */
export function shapeOf(creation: Creation, settings: BodySettings, scale: Vector): Shape {
  const scaling = affineOf({ scale });
  const parts = entriesOf(creation, settings).map((each) =>
    blunted(compileCollider(each, scaling)),
  );
  const volumes = parts.map(volumeOf);
  const volume = volumes.reduce((sum, each) => sum + each);
  const mass = settings.mass ?? DENSITY * volume;
  const offset = parts.reduce(
    (sum, { frame }, i) => along(sum, frame.origin, volumes[i] / volume),
    ORIGIN,
  );
  const colliders = parts.map((part) => ({
    ...part,
    frame: { ...part.frame, origin: subtract(part.frame.origin, offset) },
  }));
  const masses = volumes.map((each) => (mass * each) / volume);
  const reaches = colliders.map(
    ({ frame, half, radius }) => magnitude(frame.origin) + magnitude(half) + radius,
  );
  return {
    colliders,
    offset,
    mass,
    inverseInertia: inverse(inertiaOf(colliders, masses)),
    reach: Math.max(...reaches),
    rolls: colliders.every(({ shape }) => shape !== 'box'),
  };
}
