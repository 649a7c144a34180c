/** What the Draw tool makes of a row of clicks: a path, an extrusion or a turned solid. */
import { anglesOf, directionWithin, neat } from '../../../shared/document/frames';
import type { JsonObject } from '../../../shared/document/json';
import { type Corner, profileBox } from '../../../shared/field/parts/profile';
import { profileSchema } from '../../../shared/field/parts/profile-parameters';
import { metres } from '../../../shared/field/parameters';
import { type Affine, compose, mapPoint } from '../../../shared/geometry/affine';
import { centreOf, sizeOf } from '../../../shared/geometry/box';
import { meetPlane } from '../../../shared/geometry/ray';
import { cross, magnitude, normalized, scaled, type Vector } from '../../../shared/geometry/vector';
import type { Bench, Pointer } from '../bench';
import type { Soon } from '../gesture';
import { groundAt, hitAt } from '../scene/surface';
import { snapped, stepAt } from '../snap';
import { meanScale, nearestAxis, pointWithin, standingOn, unlessZero } from '../space';
import { pathNode, RADII_ACROSS } from './path-node';
import { type Site, spotOn } from './site';

export interface Sketched {
  readonly node: JsonObject;
  /** In the creation's metres: across it, and the radius that softness is a share of. */
  readonly size: number;
  readonly radius: number;
}

/** Points are in the world. */
export interface Sketch {
  readonly first: Vector;
  /** Whether a click on the first point finishes it. */
  readonly closes: boolean;
  pointAt(pointer: Pointer, previous: Vector): Soon<Vector | undefined>;
  /** Nothing while the points make no solid. */
  made(points: readonly Vector[]): Sketched | undefined;
}

const profile = profileSchema(metres);

/** On surfaces where there are any, and otherwise at the depth of the point before. */
function pathSketch(bench: Bench, site: Site): Sketch {
  const { position: first, hit } = site.surface;
  const pixel = bench.lens().pixelAt(first);
  return {
    first,
    closes: false,
    async pointAt(pointer, previous) {
      const ground = hit ? undefined : groundAt(bench.lens(), pointer);
      const met = await hitAt(bench, pointer, site.isOnItself ? { isolated: [site.copy!.id] } : {});
      return (met ?? ground)?.position ?? bench.lens().beside(previous, pointer);
    },
    made(points) {
      const { brushRadius } = bench.settings();
      const beads = points.map((centre) => ({ centre, radius: brushRadius * pixel }));
      const radius = beads[0].radius / meanScale(site.toWorld);
      return {
        node: pathNode(beads, site.toWorld, true),
        size: RADII_ACROSS * radius,
        radius,
      };
    },
  };
}

/** @param plane In the creation's frame. The profile lies in its XY. */
function profileSketch(
  bench: Bench,
  site: Site,
  plane: Affine,
  nodeOf: (corners: readonly Corner[]) => JsonObject | undefined,
): Sketch {
  const toWorld = compose(site.toWorld, plane);
  const angles = anglesOf(plane);
  return {
    first: toWorld.origin,
    closes: true,
    pointAt(pointer) {
      const normal = normalized(cross(toWorld.x, toWorld.y));
      const met = meetPlane(bench.lens().ray(pointer), toWorld.origin, normal);
      if (!met) return undefined;
      const step = stepAt(bench, toWorld.origin, pointer) / meanScale(toWorld);
      const [x, y] = pointWithin(toWorld, met).map((part) => snapped(part, step));
      return mapPoint(toWorld, [x, y, 0]);
    },
    made(points) {
      const corners = points.map((point): Corner => {
        const [x, y] = pointWithin(toWorld, point);
        return [neat(x), neat(y)];
      });
      const node = nodeOf(corners);
      if (!node || !profile.safeParse(node.profile).success) return undefined;
      const [width, height] = sizeOf(profileBox(node.profile as Corner[]));
      const size = Math.max(width, height);
      return { node: { ...node, rotation: unlessZero(angles) }, size, radius: size / 2 };
    },
  };
}

/** It is drawn on the surface, and rises from it or cuts into it by half its shorter side. */
function extrudeSketch(bench: Bench, site: Site, start: Pointer): Sketch {
  const { position, normal } = spotOn(bench, site.toWorld, site.surface, start);
  const { x, z } = standingOn(normal);
  const plane = { x, y: scaled(z, -1), z: normal, origin: position };
  return profileSketch(bench, site, plane, (corners) => {
    const box = profileBox(corners);
    const [[width, height], [u, v]] = [sizeOf(box), centreOf(box)];
    const rise = neat(Math.min(width, height) / 2);
    const stands = site.adds && !site.isOnItself;
    return {
      shape: 'extrude',
      profile: corners.map(([a, b]) => [neat(a - u), neat(b - v)]),
      depth: stands ? rise : 2 * rise,
      position: unlessZero(mapPoint(plane, [u, v, stands ? rise / 2 : 0])),
    };
  });
}

/** The first click is the foot of its axis. The outline is drawn beside that, facing the view. */
function revolveSketch(bench: Bench, site: Site, start: Pointer): Sketch {
  const lens = bench.lens();
  const spot = spotOn(bench, site.toWorld, site.surface, start);
  const within = (direction: Vector): Vector =>
    normalized(directionWithin(site.toWorld, direction));
  const isEndOn = magnitude(cross(spot.normal, within(lens.forward))) < 0.3;
  const y = isEndOn ? nearestAxis(within(lens.up)) : spot.normal;
  const x = normalized(cross(within(lens.forward), y));
  const plane = { x, y, z: cross(x, y), origin: spot.position };
  return profileSketch(bench, site, plane, (corners) => {
    const outline = corners.map(([r, height]): Corner => [Math.abs(r), height]);
    const [r, top] = outline.at(-1)!;
    return {
      shape: 'revolve',
      profile: r > 0 ? [...outline, [0, top]] : outline,
      position: unlessZero(spot.position),
    };
  });
}

export const SKETCHES = { path: pathSketch, extrude: extrudeSketch, revolve: revolveSketch };
