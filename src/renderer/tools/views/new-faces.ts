/** Where a new screen, opening or decal stands, and how large it is there. */
import type { KeyPath } from '../../../shared/document/fault';
import { neat } from '../../../shared/document/frames';
import type { JsonObject } from '../../../shared/document/json';
import type { Face } from '../../../shared/document/views/faces';
import { faceOf, keysOfRectangle } from '../../../shared/document/views/standing';
import { type Affine, IDENTITY, mapPoint } from '../../../shared/geometry/affine';
import { cornersOf } from '../../../shared/geometry/box';
import {
  along,
  clamp,
  cross,
  dot,
  normalized,
  RADIANS,
  scaled,
  UP,
  type Vector,
} from '../../../shared/geometry/vector';
import { type Rectangle, rectangleOf } from '../../../shared/views/faces';
import { rounded } from '../../../shared/wording';
import type { Bench, Point } from '../bench';
import { roundStep } from '../forms/initial';
import { Lens } from '../lens';
import { carrierFrame } from '../motion/posed';
import { landingAt } from '../place/drop';
import { castRays, hitAt } from '../scene/surface';
import { snapped } from '../snap';
import { distance, nearestAxis, pointWithin, unlessZero } from '../space';

/** As a share of the viewport's height: roughly a new face's longer side. */
const SHARE = 0.3;

/** As shares of its usual size: how far it stands off a wall, and how deep a decal marks. */
const LIFT = 0.01;
const DECAL_DEPTH = 0.1;

/** A surface whose normal rises more than this is a floor or a ceiling. */
const LEVEL = 0.7;

/** In a portal's widths: the least distance between the two of a new pair. */
const APART = 1.5;

interface Stand extends Rectangle {
  readonly parent: number | undefined;
  /** Of its usual size. */
  readonly factor: number;
  readonly isOnWall: boolean;
}

/** The world's level axis that points most towards the viewer. */
function towardsViewer({ forward, up }: Lens): Vector {
  const [x, , z] = Math.abs(forward[1]) > 0.99 ? scaled(up, -Math.sign(forward[1])) : forward;
  return nearestAxis([-x, 0, -z]);
}

/** It faces along `z`, with its top as near to `top` as that allows. */
function facingAlong(z: Vector, top: Vector, origin: Vector): Affine {
  const x = normalized(cross(top, z));
  return { x, y: cross(z, x), z, origin };
}

/** From the frame's origin along X and Y: the least and the most that a placement reaches. */
function roomOn(bench: Bench, id: number | undefined, frame: Affine): number[][] {
  const box = id === undefined ? undefined : bench.boundsOf([id]);
  const corners = box && cornersOf(box).map((corner) => pointWithin(frame, corner));
  return [0, 1].map((i) => {
    const reaches = corners?.map((corner) => corner[i]) ?? [-Infinity, Infinity];
    return [Math.min(...reaches), Math.max(...reaches)];
  });
}

/** The height of what lies under a point in front of a wall: a solid, or else the ground. */
async function floorUnder(bench: Bench, { origin, z }: Affine): Promise<number> {
  const from = along(origin, z, 0.3);
  const [hit] = await castRays(bench, [{ origin: from, direction: [0, -1, 0] }]);
  return hit ? snapped(hit.position[1], 1e-3) : Math.min(origin[1], 0);
}

async function standAt(bench: Bench, point: Point, face: Face): Promise<Stand> {
  const lens = bench.lens();
  const [isDecal, isPortal] = [!('type' in face), 'type' in face && face.type === 'portal'];
  const parent = (await hitAt(bench, point))?.id;
  const { position, normal } = await landingAt(bench, point);
  const isOnWall = Math.abs(normal[1]) < LEVEL;
  const level = normalized([normal[0], 0, normal[2]]);
  const frame = isOnWall
    ? facingAlong(isPortal ? level : normal, UP, position)
    : isDecal
      ? facingAlong(normal, scaled(towardsViewer(lens), -normal[1]), position)
      : facingAlong(towardsViewer(lens), UP, position);

  // A portal is for the player, who has one size whatever the view is near.
  const room = roomOn(bench, (isOnWall || isDecal) && !isPortal ? parent : undefined, frame);
  const wanted = (SHARE * lens.size.height * lens.pixelAt(position)) / Math.max(...face.size);
  const most = Math.min(...room.map(([from, to], i) => (0.9 * (to - from)) / face.size[i]));
  const fitting = roundStep(wanted) <= most ? roundStep(wanted) : rounded(0.7 * most, 1);
  const factor = isPortal ? 1 : clamp(fitting, 1e-4, 1e4);
  const half = [0, 1].map((i) => (factor * face.size[i]) / 2) as [number, number];

  const [x, y] = room.map(([from, to], i) => rounded(clamp(0, from + half[i], to - half[i]), 4));
  const lift = isDecal ? 0 : factor * LIFT;
  let origin = mapPoint(frame, [x, y, isOnWall ? lift : 0]);
  if (!isOnWall && !isDecal) origin = along(origin, UP, Math.sign(normal[1]) * half[1]);
  else if (isPortal) origin = [origin[0], (await floorUnder(bench, frame)) + half[1], origin[2]];
  return { frame: { ...frame, origin }, half, parent, factor, isOnWall };
}

/** With no parent where that one's uneven scale would skew it. */
function entryOf(bench: Bench, path: KeyPath, own: JsonObject, stand: Stand): JsonObject {
  const outer = carrierFrame(bench, stand);
  const hung = { ...own, ...keysOfRectangle(stand, outer), parent: stand.parent };
  const isTrue = dot(rectangleOf(faceOf(path, hung), outer).frame.y, stand.frame.y) > 1 - 1e-6;
  const entry = isTrue ? hung : { ...own, ...keysOfRectangle(stand, IDENTITY) };
  if (path[0] === 'decals') return { ...entry, depth: rounded(stand.factor * DECAL_DEPTH, 2) };
  // The floor that it stands on must not become hollow.
  return own.type === 'portal' && !stand.isOnWall ? { ...entry, depth: 0 } : entry;
}

/**
 * On the wall in the middle of the view; or, where that is a floor, upright on it and facing the viewer.
 * @param own Its keys, but for those that place it.
 */
export async function newFace(bench: Bench, section: string, own: JsonObject): Promise<JsonObject> {
  const stand = await standAt(bench, bench.lens().centre, faceOf([section], own));
  return entryOf(bench, [section], own, stand);
}

/** The second is on a solid to the right or the left in the view, or else beside the first. Each leads to the other. */
export async function newPortals(bench: Bench, names: readonly string[]): Promise<JsonObject[]> {
  const { centre, size } = bench.lens();
  const portal = faceOf(['openings'], { type: 'portal' });
  const [first, ...others] = await Promise.all(
    [0, 0.25, -0.25].map((share) =>
      standAt(bench, { ...centre, x: centre.x + share * size.width }, portal),
    ),
  );
  const [{ origin, x }, apart] = [first.frame, APART * portal.size[0]];
  const [[left, right]] = roomOn(bench, first.parent, first.frame);
  const beside = { ...first.frame, origin: along(origin, x, right < -left ? -apart : apart) };
  const second = others.find(
    ({ parent, frame }) => parent !== undefined && distance(frame.origin, origin) >= apart,
  ) ?? { ...first, frame: beside };
  return [first, second].map((stand, i) =>
    entryOf(bench, ['openings'], { type: 'portal', to: names[1 - i] }, stand),
  );
}

/** An empty on which a window of this height shows what lies ahead of the view. */
export function newOutlook({ pose, forward }: Lens, height: number): JsonObject {
  const heading = Math.round(Math.atan2(-forward[0], -forward[2]) / RADIANS);
  const feet = along(pose.position, UP, -height / 2);
  return { position: feet.map((x) => neat(rounded(x, 4))), rotation: unlessZero([0, heading, 0]) };
}
