/** The wire forms of shapes and groups, which show where a node is even when it leaves no surface. */
import type { JsonObject } from '../../../shared/document/json';
import {
  isGroup,
  type NodeEntry,
  nodeSchema,
  type ShapeEntry,
} from '../../../shared/document/node-schema';
import type { Corner } from '../../../shared/field/parts/profile';
import { splineThrough } from '../../../shared/field/parts/spline';
import { MODIFIERS, named, SHAPES } from '../../../shared/field/registry';
import { type Affine, affineOf, mapPoint } from '../../../shared/geometry/affine';
import { type Box, cornersOf, enclosingAll, pointBox } from '../../../shared/geometry/box';
import {
  magnitude,
  normalized,
  ORIGIN,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import { circle, standingOn, UP, WORLD_AXES } from '../space';

export type Wire = readonly Vector[];
export type PathPoint = readonly [x: number, y: number, z: number, radius: number];

const [X, Y, Z] = WORLD_AXES;

/** More would hide the solid, and cost the overlay its frame rate. */
const MOST_WIRES = 400;
const MOST_RINGS = 12;

export function mapWires(affine: Affine, wires: readonly Wire[]): Wire[] {
  return wires.map((wire) => wire.map((point) => mapPoint(affine, point)));
}

export function boxAround(wires: readonly Wire[]): Box | undefined {
  return enclosingAll(wires.flat().map(pointBox));
}

export function centreOfPoint([x, y, z]: PathPoint): Vector {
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

function prism(profile: readonly Corner[], from: number, to: number): Wire[] {
  const cap = (z: number): Wire => [...profile, profile[0]].map(([x, y]) => [x, y, z]);
  const [back, front] = [cap(from), cap(to)];
  return [back, front, ...someOf(profile.map((_, i) => [back[i], front[i]]))];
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

function shapeWires(node: ShapeEntry): Wire[] {
  const { radius, height, topRadius = radius, tube, length, depth } = lengthsOf(node);
  const profile = node.profile as Corner[];
  switch (node.shape) {
    case 'sphere':
      return ball(ORIGIN, radius);
    case 'ellipsoid':
      return mapWires(affineOf({ scale: node.radii as Vector }), ball(ORIGIN, 1));
    case 'cylinder':
    case 'cone':
      return turned([radius, topRadius].map((r, i) => [r, (i - 0.5) * height]));
    case 'capsule': {
      const [low, high] = [-0.5, 0.5].map((side) => ringOf(0, side * length, radius));
      return turned([...low.slice(24), ...high.slice(0, 9)], [low[0], high[0]]);
    }
    case 'torus': {
      const outline = ringOf(radius, 0, tube);
      return turned(outline, [outline[0], outline[16]]);
    }
    case 'extrude':
      return prism(profile, -depth / 2, depth / 2);
    case 'revolve':
      return turned([...profile, profile[0]], profile);
    case 'path':
      return pathWires(node.points as PathPoint[], node.curve === true);
    default: {
      const bounds = named(SHAPES, 'shape', node.shape).bounds(node, 0);
      return bounds.state === 'bounded' ? boxWires(bounds.box) : [];
    }
  }
}

/** Copies are drawn. A warp or an offset is not. */
function withCopies(wires: Wire[], { modifiers = [] }: NodeEntry): Wire[] {
  return modifiers.reduce((before, modifier) => {
    const definition = named(MODIFIERS, 'modifier', modifier.op);
    const copies = definition.kind === 'copy' ? definition.all(modifier) : undefined;
    if (!copies || copies.count * before.length > MOST_WIRES) return before;
    return copies.list().flatMap((copy) => mapWires(copy, before));
  }, wires);
}

const parsed = new WeakMap<object, NodeEntry>();
const formed = new WeakMap<object, readonly Wire[]>();

/** With its defaults, and its names in lower case. A group's list is left out. */
export function parsedNode(written: JsonObject): NodeEntry {
  if (!parsed.has(written))
    parsed.set(written, nodeSchema.parse(written.shapes ? { ...written, shapes: [] } : written));
  return parsed.get(written)!;
}

function groupWires(nodes: readonly JsonObject[]): Wire[] {
  const wires: Wire[] = [];
  for (const node of nodes) {
    if (wires.length >= MOST_WIRES) break;
    if (!node.hidden) wires.push(...mapWires(affineOf(node), wiresOf(node)));
  }
  return wires;
}

/** In the node's own frame. A shape with no end has none. */
export function wiresOf(written: JsonObject): readonly Wire[] {
  if (!formed.has(written)) {
    const node = parsedNode(written);
    const own = isGroup(node) ? groupWires(written.shapes as JsonObject[]) : shapeWires(node);
    formed.set(written, withCopies(own, node));
  }
  return formed.get(written)!;
}
