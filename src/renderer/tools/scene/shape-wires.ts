/** Each shape's wire form, in its own frame. */
import type { JsonObject } from '../../../shared/document/json';
import type { ShapeEntry } from '../../../shared/document/node-schema';
import type { ExtrudedShape } from '../../../shared/field/parts/extruded-shape';
import type { Corner, Loop } from '../../../shared/field/parts/profile';
import { drawnLoops, type Profile } from '../../../shared/field/parts/profile-parameters';
import { splineThrough } from '../../../shared/field/parts/spline';
import { named, SHAPES } from '../../../shared/field/registry';
import { type Affine, affineOf, mapPoint } from '../../../shared/geometry/affine';
import { type Box, cornersOf } from '../../../shared/geometry/box';
import {
  clamp,
  magnitude,
  normalized,
  ORIGIN,
  subtract,
  UP,
  type Vector,
} from '../../../shared/geometry/vector';
import { circle, standingOn, WORLD_AXES } from '../space';

export type Wire = readonly Vector[];
export type PathPoint = readonly [x: number, y: number, z: number, radius: number];

const [X, Y, Z] = WORLD_AXES;

const MOST_RINGS = 12;
const MOST_HELIX_TURNS = 40;

export function mapWires(affine: Affine, wires: readonly Wire[]): Wire[] {
  return wires.map((wire) => wire.map((point) => mapPoint(affine, point)));
}

function centreOfPoint([x, y, z]: PathPoint): Vector {
  return [x, y, z];
}

/** Its parameters that are one number each. Those that its shape lacks are missing. */
export function lengthsOf(node: JsonObject): Readonly<Record<string, number>> {
  return node as Record<string, number>;
}

function someOf<T>(items: readonly T[]): T[] {
  const stride = Math.ceil(items.length / MOST_RINGS);
  return items.filter((_, i) => i % stride === 0 || i === items.length - 1);
}

/** An outline of [r, y], at four quarters, with rings through some of its corners. */
function turned(outline: readonly Corner[], rings = outline): Wire[] {
  const quarters = circle(ORIGIN, X, Z, 1, 4).slice(1);
  return [
    ...quarters.map(([x, , z]) => outline.map(([r, y]): Vector => [r * x, y, r * z])),
    ...someOf(rings.filter(([r]) => r > 0)).map(([r, y]) => circle([0, y, 0], X, Z, r)),
  ];
}

function ringOf(r: number, y: number, radius: number): Corner[] {
  return circle([r, y, 0], X, Y, radius, 32).map(([a, b]) => [a, b]);
}

function ball(centre: Vector, radius: number): Wire[] {
  return WORLD_AXES.map((axis, i) => circle(centre, axis, WORLD_AXES[(i + 1) % 3], radius));
}

function prism(profile: Loop, from: number, to: number): Wire[] {
  const cap = (z: number): Wire => [...profile, profile[0]].map(([x, y]) => [x, y, z]);
  const [back, front] = [cap(from), cap(to)];
  return [
    back,
    front,
    ...someOf(sharpest(profile)).map(([x, y]): Wire => [
      [x, y, from],
      [x, y, to],
    ]),
  ];
}

/** The corners that are not points of a curve. Of a loop that is all curve, four points. */
function sharpest(loop: Loop): Corner[] {
  const heading = ([x, y]: Corner, [u, v]: Corner): number => Math.atan2(v - y, u - x);
  const corners = loop.filter((corner, i) => {
    const [before, after] = [loop.at(i - 1)!, loop[(i + 1) % loop.length]];
    return Math.cos(heading(corner, after) - heading(before, corner)) < 0.99;
  });
  return corners.length > 0 ? corners : [0, 1, 2, 3].map((i) => loop[(i * loop.length) >> 2]);
}

/** From pole to pole: the arc of a circle through the rim. */
function lensOutline(radius: number, thickness: number): Corner[] {
  const [bulge, tip] = [radius, thickness / 2].sort((a, b) => a - b);
  const [arc, sweep] = [(tip * tip + bulge * bulge) / (2 * bulge), 2 * Math.atan2(bulge, tip)];
  const quarter = Array.from({ length: 9 }, (_, i): Corner => {
    const [along, across] = [Math.sin, Math.cos].map((wave) => arc * wave((sweep * i) / 8));
    return [along, bulge - arc + across];
  });
  const upper = tip > radius ? quarter.map(([y, r]): Corner => [r, y]) : quarter.reverse();
  return [...upper.map(([r, y]): Corner => [r, -y]).reverse(), ...upper];
}

/** Where the three middle planes cut it. */
function superellipsoidWires(node: ShapeEntry): Wire[] {
  const { exponent, verticalExponent = exponent } = lengthsOf(node);
  const rings = ball(ORIGIN, 1).map((ring, i) => {
    const power = 2 / (i === 2 ? exponent : verticalExponent);
    const squared = (part: number): number =>
      Math.abs(part) < 1e-9 ? 0 : Math.sign(part) * Math.abs(part) ** power;
    return ring.map(([x, y, z]): Vector => [squared(x), squared(y), squared(z)]);
  });
  return mapWires(affineOf({ scale: node.radii as Vector }), rings);
}

/** One crest, or of a long thread its middle part. */
function helix(node: ShapeEntry): Wire {
  const { radius, height, pitch, starts } = lengthsOf(node);
  const turns = Math.min(height / (pitch * starts), MOST_HELIX_TURNS);
  const points = Math.ceil(24 * turns);
  return Array.from({ length: points + 1 }, (_, i) => {
    const turn = turns * (i / points - 0.5);
    const angle = 2 * Math.PI * turn * (node.leftHand ? -1 : 1);
    return [radius * Math.cos(angle), turn * pitch * starts, -radius * Math.sin(angle)];
  });
}

/** Without its rounding, as a box is. */
function extrudedWires({ extrusion, turn }: ExtrudedShape, node: ShapeEntry): Wire[] {
  const { loops, depth } = extrusion({ ...node, round: 0 });
  return mapWires(turn, prism(loops[0], -depth / 2, depth / 2));
}

export function boxWires(box: Box): Wire[] {
  const corners = cornersOf(box);
  const profile = [0, 1, 3, 2].map((i): Corner => [corners[i][0], corners[i][1]]);
  return prism(profile, box.min[2], box.max[2]);
}

/** The middle line comes first. */
function pathWires(points: readonly PathPoint[], curve: boolean): Wire[] {
  const beads = points.map((point) => ({ centre: centreOfPoint(point), radius: point[3] }));
  if (beads.length === 1) return ball(beads[0].centre, beads[0].radius);
  const rings = [0, beads.length - 1].map((i) => {
    const heading = subtract(beads[i === 0 ? 1 : i - 1].centre, beads[i].centre);
    const { x, z } = standingOn(magnitude(heading) > 0 ? normalized(heading) : UP);
    return circle(beads[i].centre, x, z, beads[i].radius, 24);
  });
  return [(curve ? splineThrough(beads) : beads).map(({ centre }) => centre), ...rings];
}

export function shapeWires(node: ShapeEntry): Wire[] {
  const { radius, height, topRadius = radius, tube, length, depth, thickness } = lengthsOf(node);
  const definition = named(SHAPES, 'shape', node.shape);
  const rod = (): Wire[] => turned([radius, topRadius].map((r, i) => [r, (i - 0.5) * height]));
  switch (node.shape) {
    case 'sphere':
      return ball(ORIGIN, radius);
    case 'ellipsoid':
      return mapWires(affineOf({ scale: node.radii as Vector }), ball(ORIGIN, 1));
    case 'cylinder':
    case 'cone':
      return rod();
    case 'thread':
      return [...rod(), helix(node)];
    case 'roundcone': {
      const lean = Math.asin(clamp((radius - topRadius) / length || 0, -1, 1));
      const cap = (y: number, size: number, from: number, to: number): Corner[] =>
        Array.from({ length: 11 }, (_, i) => {
          const angle = from + ((to - from) * i) / 10;
          return [size * Math.cos(angle), y + size * Math.sin(angle)];
        });
      const low = cap(-length / 2, radius, -Math.PI / 2, lean);
      const high = cap(length / 2, topRadius, lean, Math.PI / 2);
      return turned([...low, ...high], [low[10], high[0]]);
    }
    case 'lens':
      return turned(lensOutline(radius, thickness), [[radius, 0]]);
    case 'superellipsoid':
      return superellipsoidWires(node);
    case 'prism':
    case 'star':
    case 'trapezoid':
    case 'wedge':
    case 'stairs':
      return extrudedWires(definition as ExtrudedShape, node);
    case 'capsule': {
      const [low, high] = [-0.5, 0.5].map((side) => ringOf(0, side * length, radius));
      return turned([...low.slice(24), ...high.slice(0, 9)], [low[0], high[0]]);
    }
    case 'torus': {
      const outline = ringOf(radius, 0, tube);
      return turned(outline, [outline[0], outline[16]]);
    }
    case 'extrude':
      return drawnLoops(node as unknown as Profile, false).flatMap((loop) =>
        prism(loop, -depth / 2, depth / 2),
      );
    case 'revolve':
      return drawnLoops(node as unknown as Profile, true).flatMap((loop) =>
        turned([...loop, loop[0]], sharpest(loop)),
      );
    case 'path':
      return pathWires(node.points as PathPoint[], node.curve === true);
    default: {
      const bounds = definition.bounds(node, 0);
      return bounds.state === 'bounded' ? boxWires(bounds.box) : [];
    }
  }
}
