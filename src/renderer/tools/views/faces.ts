/** How screens, openings and decals are drawn, found under the pointer and sized. */
import type { KeyPath } from '../../../shared/document/fault';
import { directionWithin } from '../../../shared/document/frames';
import { isFacePath } from '../../../shared/document/paths';
import type { Face } from '../../../shared/document/views/faces';
import { faceOf, facePathsIn } from '../../../shared/document/views/standing';
import { keyOps } from '../../../shared/document/written';
import { type Affine, mapPoint } from '../../../shared/geometry/affine';
import { meetPlane } from '../../../shared/geometry/ray';
import {
  add,
  along,
  dot,
  ORIGIN,
  scaled,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import type { Op } from '../../../shared/protocol/edits';
import {
  cornersOfRectangle,
  exitOf,
  type Rectangle,
  rectangleOf,
  uprightIn,
} from '../../../shared/views/faces';
import { rounded } from '../../../shared/wording';
import type { Bench, Point } from '../bench';
import { showsIcons } from '../fixtures/icons';
import type { Handle } from '../gesture';
import { lengthHandle } from '../handles/size-handles';
import { Lens } from '../lens';
import { gapToMark, label, lines, type Mark } from '../marks';
import { carrierFrame } from '../motion/posed';
import { chosenPlaces, placeAt } from '../places/places';
import type { Thing } from '../scene/entered';
import { boxWires, mapWires, type Wire } from '../scene/shape-wires';
import { hitAt } from '../scene/surface';
import { pointWithin, unlessZero } from '../space';

/** In pixels: how near a click must be to an outline, and the arrow that points out of the front. */
const REACH = 5;
const ARROW = { length: 44, head: 8 };

/** As a share of its distance: a face that lies no deeper than this in a wall is still picked. */
const SUNK = 2e-3;

const SIDES = ['width', 'height'] as const;

export interface StandingFace extends Rectangle {
  readonly path: KeyPath;
  readonly face: Face;
}

export function standingFace({ path, entry, outer }: Thing): StandingFace {
  const face = faceOf(path, entry);
  return { path, face, ...rectangleOf(face, outer) };
}

function shownFaces(bench: Bench): StandingFace[] {
  const { document, entered } = bench.work();
  if (entered !== undefined) return [];
  const { isolated } = bench.sight();
  return facePathsIn(document)
    .flatMap((path) => placeAt(bench, path) ?? [])
    .filter(({ entry }) => isolated.length === 0 || isolated.includes(entry.parent as number))
    .map(standingFace);
}

export function outlineOf(rectangle: Rectangle): Wire {
  const corners = cornersOfRectangle(rectangle);
  return [...corners, corners[0]];
}

function frontArrow({ origin, x, y, z }: Affine, lens: Lens): Wire[] {
  const pixel = lens.pixelAt(origin);
  const [tip, neck] = [0, ARROW.head].map((less) =>
    along(origin, z, (ARROW.length - less) * pixel),
  );
  const barbs = [x, y].map((axis) => [
    along(neck, axis, 0.6 * ARROW.head * pixel),
    tip,
    along(neck, axis, -0.6 * ARROW.head * pixel),
  ]);
  return [[origin, tip], ...barbs];
}

/** To the exit of an opening, and the rectangle that it looks out of. An exit in another world is only named. */
function exitMarks(bench: Bench, { face, frame, half }: StandingFace, lens: Lens): Mark[] {
  if (!('type' in face) || (face.type !== 'window' && face.type !== 'portal')) return [];
  const above = mapPoint(frame, [0, half[1], 0]);
  if (face.world) return label(lens, above, `to ${face.world}`, 'intersect');
  const exit = exitOf(face, bench.work().document);
  if (!exit) return label(lens, above, 'leads nowhere', 'subtract');
  const there = uprightIn(carrierFrame(bench, exit), exit.own);
  const wires = [[frame.origin, there.origin], outlineOf({ frame: there, half })];
  return [
    lines(lens, wires, 'intersect', { style: 'dashed' }),
    lines(lens, frontArrow(there, lens), 'intersect'),
    ...label(lens, mapPoint(there, [0, half[1], 0]), exit.name, 'intersect'),
  ];
}

/** As far as a decal marks what is around it, or a portal hollows its parent. */
function depthWires({ face, frame, half: [x, y] }: StandingFace): Wire[] {
  if (!('depth' in face) || ('type' in face && face.parent === undefined)) return [];
  const front = 'type' in face ? 0 : face.depth;
  return mapWires(frame, boxWires({ min: [-x, -y, -face.depth], max: [x, y, front] }));
}

/** A parallel view may see a face only on edge, so there all have outlines. */
function outlinedFaces(bench: Bench, lens: Lens): StandingFace[] {
  return lens.pose.ortho && showsIcons(bench) && !bench.isPlaying() ? shownFaces(bench) : [];
}

function chosenFaces(bench: Bench): StandingFace[] {
  return chosenPlaces(bench)
    .filter(({ path }) => isFacePath(path))
    .map(standingFace);
}

export function faceMarks(bench: Bench, lens: Lens): Mark[] {
  const others = outlinedFaces(bench, lens).map(outlineOf);
  return [
    ...(others.length > 0 ? [lines(lens, others, 'plain', { weight: 'faint' })] : []),
    ...chosenFaces(bench).flatMap((each) => [
      ...exitMarks(bench, each, lens),
      lines(lens, depthWires(each), 'selected', { weight: 'faint' }),
      lines(lens, [outlineOf(each), ...frontArrow(each.frame, lens)], 'selected'),
    ]),
  ];
}

function covers({ frame, half }: Rectangle, point: Vector, depth: number): boolean {
  const [x, y, z] = pointWithin(frame, point).map(Math.abs);
  return x <= half[0] && y <= half[1] && z <= depth;
}

/** The nearest whose front is seen there, or a decal on the surface that is; or one whose outline is drawn there. */
export async function faceAt(bench: Bench, point: Point): Promise<StandingFace | undefined> {
  const lens = bench.lens();
  const ray = lens.ray(point);
  const depthOf = (place: Vector): number => dot(subtract(place, ray.origin), ray.direction);
  const met = shownFaces(bench).flatMap((each) => {
    const { origin, z } = each.frame;
    const at = dot(z, ray.direction) < 0 ? meetPlane(ray, origin, z) : undefined;
    return at && covers(each, at, Infinity) ? { each, at, depth: depthOf(at) } : [];
  });
  const solid = met.length > 0 ? (await hitAt(bench, point))?.position : undefined;
  const limit = solid ? depthOf(solid) + SUNK * lens.distance : Infinity;
  const [nearest] = met
    .filter(({ each, depth }) => {
      const { face } = each;
      return 'type' in face ? depth <= limit : solid && covers(each, solid, face.depth);
    })
    .sort((a, b) => a.depth - b.depth);
  const isNear = (each: StandingFace): boolean =>
    gapToMark(lines(lens, [outlineOf(each)], 'plain'), point) <= REACH;
  return nearest?.each ?? [...chosenFaces(bench), ...outlinedFaces(bench, lens)].find(isNear);
}

/** One of a face's sizes, or with both a corner, which keeps its shape. What is opposite stays where it is. */
function sizeHandle(
  bench: Bench,
  thing: Thing,
  lens: Lens,
  [across, up]: readonly number[],
): Handle {
  const { face, frame, half } = standingFace(thing);
  const [measured, signs] = [across === 0 ? 1 : 0, [across, up]];
  const value = face.size[measured];
  const at = mapPoint(frame, [across * half[0], up * half[1], 0]);
  const rate = scaled(subtract(at, frame.origin), 2 / value);
  const ops = (wanted: number): Op[] => {
    const size = face.size.map((side, i) =>
      signs[i] ? rounded((side * wanted) / value, 9) : side,
    );
    const shift = directionWithin(thing.outer, scaled(rate, (wanted - value) / 2));
    const position = unlessZero(add(face.position ?? ORIGIN, shift));
    return keyOps(thing.path, thing.entry, { size, position });
  };
  const name = across && up ? 'size' : SIDES[measured];
  return lengthHandle(
    bench,
    { name, value, at, rate, ops },
    lens,
    across && up ? 'diamond' : 'square',
  );
}

/** Sides and corners, as multiples of half the width and half the height. */
const GRIPS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => (x || y ? [[x, y]] : [])));

/** A side that runs more towards the eye than this cannot be dragged along. */
const END_ON = 0.96;

export function faceHandles(bench: Bench, thing: Thing, lens: Lens): Handle[] {
  const { origin, x, y } = standingFace(thing).frame;
  const isSeen = [x, y].map((axis) => Math.abs(dot(axis, lens.sightOf(origin))) < END_ON);
  return GRIPS.filter((signs) => signs.every((sign, i) => sign === 0 || isSeen[i])).map((signs) =>
    sizeHandle(bench, thing, lens, signs),
  );
}
