/** How the world's cameras are drawn, and found under the pointer. */
import type { KeyPath } from '../../../shared/document/fault';
import { neat } from '../../../shared/document/frames';
import { type JsonObject, sameJson } from '../../../shared/document/json';
import { isCameraPath } from '../../../shared/document/paths';
import { type Camera, cameraSchema } from '../../../shared/document/views/camera';
import { entryAt } from '../../../shared/document/written';
import {
  axesOf,
  distanceOf,
  orbitedAbout,
  type Pose,
  spreadOf,
} from '../../../shared/geometry/pose';
import { along, scaled, type Vector } from '../../../shared/geometry/vector';
import { curveOf } from '../../../shared/views/camera-motion';
import type { Bench, Point } from '../bench';
import { showsIcons } from '../fixtures/icons';
import { Lens } from '../lens';
import { dots, gapToMark, label, lines, type Mark, type Tone } from '../marks';
import { copyOf } from '../scene/entered';
import type { Wire } from '../scene/shape-wires';
import { snapped } from '../snap';
import { type Axes, circle, distance, WORLD_AXES } from '../space';
import { movedPoint } from '../transform/motion-keys';
import type { Motion } from '../transform/subject';

/** In pixels: the depth of a frustum, and how near a click must be. */
const DEPTH = 46;
const REACH = 5;

/** Of the frustum. A camera has no shape of its own: each screen and pane gives it one. */
const ASPECT = 16 / 9;

/** As a share of the way to the view's target. A camera that is nearer than this is being looked through. */
const AT_THE_EYE = 0.05;

/** Of more, the first are shown. */
const MOST_SHOWN = 64;

export interface PlacedCamera {
  readonly path: KeyPath;
  readonly entry: JsonObject;
  /** With its defaults. */
  readonly camera: Camera;
}

const parsed = new WeakMap<object, Camera>();

export function cameraOf(entry: JsonObject): Camera {
  if (!parsed.has(entry)) parsed.set(entry, cameraSchema.parse(entry));
  return parsed.get(entry)!;
}

function camerasAt(bench: Bench, paths: readonly KeyPath[]): PlacedCamera[] {
  return paths.flatMap((path) => {
    const entry = isCameraPath(path) && entryAt(bench.work().document, path);
    return entry ? { path, entry, camera: cameraOf(entry) } : [];
  });
}

export function chosenCameras(bench: Bench): PlacedCamera[] {
  return camerasAt(bench, bench.others());
}

function isChosen(bench: Bench, { path }: PlacedCamera): boolean {
  return bench.others().some((each) => sameJson(each, path));
}

function isAtTheEye({ position }: Pose, { pose, distance: reach }: Lens): boolean {
  return !pose.ortho && distance(position, pose.position) < AT_THE_EYE * reach;
}

function shownCameras(bench: Bench): PlacedCamera[] {
  const names = Object.keys(bench.work().document.cameras ?? {}).slice(0, MOST_SHOWN);
  const others = camerasAt(
    bench,
    showsIcons(bench) && !bench.isPlaying() ? names.map((name) => ['cameras', name]) : [],
  ).filter((each) => !isChosen(bench, each));
  return [...others, ...chosenCameras(bench)];
}

/** Whether a later frame may have other marks. */
export function showsMovingCamera(bench: Bench): boolean {
  return shownCameras(bench).some(({ camera }) => camera.move);
}

/** Its four edges and its far rectangle, and a triangle on that rectangle's top. */
function frustumWires(camera: Pose, depth: number): Wire[] {
  const { right, up, forward } = axesOf(camera);
  const half = depth * spreadOf(camera);
  const at = (x: number, y: number): Vector =>
    along(along(along(camera.position, forward, depth), right, x * ASPECT * half), up, y * half);
  const corners = [at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)];
  return [
    ...corners.map((corner) => [camera.position, corner]),
    [...corners, corners[0]],
    [at(-0.4, 1.1), at(0, 1.6), at(0.4, 1.1), at(-0.4, 1.1)],
  ];
}

/** The circle of an orbit, or the curve of a path. */
export function courseOf(camera: Camera): Wire {
  const { position, target, move } = camera;
  if (move?.type === 'path') return [...curveOf(camera, move).points];
  if (move?.type !== 'orbit') return [];
  const centre: Vector = [target[0], position[1], target[2]];
  return circle(centre, WORLD_AXES[0], WORLD_AXES[2], distance(centre, position), 96);
}

function bodyMarks(name: string, camera: Pose, lens: Lens, tone: Tone): Mark[] {
  const { position } = camera;
  if (isAtTheEye(camera, lens) || !lens.project(position)) return [];
  // At one depth for all, a wide lens would fill the view, and any lens a small pane.
  const pixels = Math.min(DEPTH, lens.size.height / 9);
  const depth = (pixels * lens.pixelAt(position)) / Math.max(1, 2 * spreadOf(camera));
  const above = along(position, lens.up, 12 * lens.pixelAt(position));
  return [
    lines(lens, frustumWires(camera, depth), tone),
    ...dots(lens, [position], tone),
    ...label(lens, above, name, tone),
  ];
}

/** Where it has got to. The gizmo moves its start, so a chosen one is there too. */
function ownMarks(bench: Bench, placed: PlacedCamera, lens: Lens): Mark[] {
  const [{ path, camera }, tone] = [
    placed,
    isChosen(bench, placed) ? 'selected' : 'plain',
  ] as const;
  const [name, now] = [String(path[1]), (camera.move && bench.poseOf(camera)) ?? camera];
  const hasLeft = distance(now.position, camera.position) > REACH * lens.pixelAt(camera.position);
  const start = tone === 'selected' && hasLeft ? bodyMarks('start', camera, lens, tone) : [];
  return [...start, ...bodyMarks(name, now, lens, tone)];
}

/** What it sees at its target's depth, its way, and a line to what it follows. */
function reachMarks(bench: Bench, { camera }: PlacedCamera, lens: Lens): Mark[] {
  const { position, target, move } = camera;
  const followed = move?.type === 'follow' && copyOf(bench.work().document, move.placement);
  const course = followed ? [position, followed.toWorld.origin] : courseOf(camera);
  const sight = [...frustumWires(camera, distanceOf(camera)).slice(0, -1), [position, target]];
  return [
    lines(lens, isAtTheEye(camera, lens) ? [] : sight, 'selected', { weight: 'faint' }),
    lines(lens, [course], 'intersect', { style: followed ? 'dashed' : undefined }),
  ];
}

export function cameraMarks(bench: Bench, lens: Lens): Mark[] {
  return shownCameras(bench).flatMap((each) => [
    ...(isChosen(bench, each) ? reachMarks(bench, each, lens) : []),
    ...ownMarks(bench, each, lens),
  ]);
}

export function cameraAt(bench: Bench, point: Point): KeyPath | undefined {
  const lens = bench.lens();
  const [nearest] = shownCameras(bench)
    .map((each) => {
      const gaps = ownMarks(bench, each, lens).map((mark) => gapToMark(mark, point));
      return { path: each.path, away: Math.min(...gaps) };
    })
    .filter(({ away }) => away <= REACH)
    .sort((a, b) => a.away - b.away);
  return nearest?.path;
}

/** It keeps looking at its target while it moves, and a turn swings the target round. */
export function keysOfCamera(entry: JsonObject, motion: Motion, pivot: Vector): JsonObject {
  const { position, target } = cameraOf(entry);
  const moved = (point: Vector): number[] => movedPoint(point, motion, pivot).map(neat);
  const keys = {
    position: moved(position),
    target: motion.kind === 'turn' && motion.degrees !== 0 ? moved(target) : entry.target,
  };
  // A camera cannot stand on its own target.
  return sameJson(keys.position, keys.target ?? target) ? {} : keys;
}

/** Its Z points back along its line of sight. */
export function axesOfCamera(entry: JsonObject): Axes {
  const { right, up, forward } = axesOf(cameraOf(entry));
  return [right, up, scaled(forward, -1)];
}

/** For a new path: the next two corners of a square round its target. */
export function firstPointsOf(camera: Camera): number[][] {
  const step = 10 ** Math.floor(Math.log10(distanceOf(camera)) - 2);
  return [90, 180].map((degrees) =>
    orbitedAbout(camera, camera.target, degrees, 0).position.map((x) => snapped(x, step)),
  );
}
