/** Handles for a camera's target and for the points of its path. The one that was last held has the gizmo. */
import type { KeyPath } from '../../../shared/document/fault';
import { neat } from '../../../shared/document/frames';
import { sameJson } from '../../../shared/document/json';
import { formatLength } from '../../../shared/document/units';
import { IDENTITY } from '../../../shared/geometry/affine';
import { between, perAxis, type Vector } from '../../../shared/geometry/vector';
import { LIMITS } from '../../../shared/limits';
import type { Bench } from '../bench';
import { KeyGesture } from '../fixtures/key-gesture';
import { Change, type Handle } from '../gesture';
import { Lens } from '../lens';
import { dots } from '../marks';
import { castRays } from '../scene/surface';
import type { Settings } from '../settings';
import { fineStep, snapped } from '../snap';
import { distance } from '../space';
import { movedPoint } from '../transform/motion-keys';
import { MoveGesture } from '../transform/move-gesture';
import type { Subject } from '../transform/subject';
import { axesOfCamera, chosenCameras, courseOf, type PlacedCamera } from './cameras';

/** In pixels. The one with the gizmo is larger than the gizmo's middle, so that a press is its own. */
const RADII = { point: 4.5, target: 6, held: 8 };

type Part = NonNullable<Settings['cameraPart']>['part'];

function soleCamera(bench: Bench): PlacedCamera | undefined {
  return bench.others().length === 1 ? chosenCameras(bench).at(0) : undefined;
}

function pointsOf({ camera: { move } }: PlacedCamera): readonly Vector[] {
  return move?.type === 'path' ? move.points : [];
}

/** Nothing while the gizmo is the camera's own. */
export function heldPart(bench: Bench): Part | undefined {
  const [placed, { cameraPart, tool }] = [soleCamera(bench), bench.settings()];
  if (!placed || tool !== 'move' || cameraPart?.camera !== placed.path[1]) return undefined;
  const { part } = cameraPart;
  return part === 'target' || part < pointsOf(placed).length ? part : undefined;
}

function hold(bench: Bench, { path }: PlacedCamera, part: Part): void {
  bench.adjust({ cameraPart: { camera: String(path[1]), part } });
}

/** Gives the gizmo back to the camera, and says whether a part had it. */
export function releasePart(bench: Bench): boolean {
  const wasHeld = heldPart(bench) !== undefined;
  if (bench.settings().cameraPart) bench.adjust({ cameraPart: undefined });
  return wasHeld;
}

function pathOfPart({ path }: PlacedCamera, part: Part): KeyPath {
  return part === 'target' ? [...path, 'target'] : [...path, 'move', 'points', part];
}

/** @param op With `insert`, the point is new, and even a click adds it. */
function subjectAt(
  bench: Bench,
  placed: PlacedCamera,
  part: Part,
  pivot: Vector,
  op: 'set' | 'insert' = 'set',
): Subject {
  const noun = part === 'target' ? "the camera's target" : 'a point of the path';
  return {
    pivot,
    ownAxes: axesOfCamera(placed.entry),
    grip(verb) {
      const change = new Change(bench, `${op === 'insert' ? 'Add' : verb} ${noun}`);
      const put = (point: Vector): void => {
        const value = point.map(neat);
        if (part !== 'target' || !sameJson(value, placed.camera.position))
          change.preview([{ op, path: pathOfPart(placed, part), value }]);
      };
      if (op === 'insert') put(pivot);
      return {
        apply: (motion) => put(movedPoint(pivot, motion, pivot)),
        commit: () => change.commit(),
        cancel: () => change.cancel(),
      };
    },
  };
}

export function cameraPartSubject(bench: Bench): Subject | undefined {
  const [placed, part] = [soleCamera(bench), heldPart(bench)];
  if (!placed || part === undefined) return undefined;
  const pivot = part === 'target' ? placed.camera.target : pointsOf(placed)[part];
  return subjectAt(bench, placed, part, pivot);
}

export async function removePoint(bench: Bench, index: number): Promise<undefined> {
  const placed = soleCamera(bench)!;
  if (pointsOf(placed).length === 1) return void bench.tell('A path needs at least one point.');
  releasePart(bench);
  await bench.edits.edit('Remove a point of the path', [
    { op: 'remove', path: pathOfPart(placed, index) },
  ]);
}

function targetHandle(bench: Bench, placed: PlacedCamera, lens: Lens): Handle {
  const { position, target } = placed.camera;
  const radius = heldPart(bench) === 'target' ? RADII.held : RADII.target;
  return {
    name: 'target',
    marks: dots(lens, [target], 'selected', 'ring', radius),
    grab() {
      hold(bench, placed, 'target');
      return new KeyGesture(
        bench,
        { ...placed, outer: IDENTITY },
        {
          label: 'Aim the camera',
          hint: 'It looks at the surface under the pointer · Shift: into the air · Esc: cancel',
          async dragged(pointer) {
            // The view's own lens turns with the camera, if it looks through that.
            const [hit] = pointer.shift ? [] : await castRays(bench, [lens.ray(pointer)]);
            const point = hit?.position ?? lens.beside(target, pointer);
            const aim = perAxis((i) => snapped(point[i], fineStep(lens.pixelAt(point))));
            const away = distance(aim, position);
            const readout = `${formatLength(away, bench.work().units, 3)} away`;
            return away > 0 ? { keys: { target: aim }, readout } : undefined;
          },
        },
      );
    },
  };
}

function pointHandles(bench: Bench, placed: PlacedCamera, lens: Lens): Handle[] {
  const held = heldPart(bench);
  return pointsOf(placed).map((point, i) => ({
    name: `point ${i + 1}`,
    marks: dots(
      lens,
      [point],
      'intersect',
      i === held ? 'ring' : 'round',
      i === held ? RADII.held : RADII.point,
    ),
    grab(pointer) {
      if (pointer.alt) return removePoint(bench, i);
      hold(bench, placed, i);
      return new MoveGesture(bench, subjectAt(bench, placed, i, point), pointer);
    },
  }));
}

/** In the middle of each span, and beyond the end of a path that is open. */
function insertingHandles(bench: Bench, placed: PlacedCamera, lens: Lens): Handle[] {
  const { camera } = placed;
  if (camera.move?.type !== 'path' || camera.move.points.length >= LIMITS.cameraPoints) return [];
  const { points, closed } = camera.move;
  const [curve, spans] = [courseOf(camera), points.length + Number(closed)];
  const places = Array.from(
    { length: spans },
    (_, i) => curve[Math.round(((i + 0.5) * (curve.length - 1)) / spans)],
  );
  if (!closed) places.push(between(points.at(-2) ?? camera.position, points.at(-1)!, 1.4));
  return places.map((place, i) => ({
    name: `new point ${i + 1}`,
    marks: dots(lens, [place], 'intersect', 'plus', 5),
    grab(pointer) {
      const start = perAxis((k) => snapped(place[k], fineStep(lens.pixelAt(place))));
      hold(bench, placed, i);
      const gesture = new MoveGesture(bench, subjectAt(bench, placed, i, start, 'insert'), pointer);
      return Object.assign(gesture, { afterClick: undefined });
    },
  }));
}

export function cameraHandles(bench: Bench, lens: Lens): Handle[] {
  const placed = soleCamera(bench);
  if (!placed) return [];
  return [
    ...insertingHandles(bench, placed, lens),
    ...pointHandles(bench, placed, lens),
    targetHandle(bench, placed, lens),
  ];
}

export function cameraHint(bench: Bench): string | undefined {
  const placed = soleCamera(bench);
  if (!placed) return undefined;
  return pointsOf(placed).length > 0
    ? 'Drag a point, or + for a new one · Alt-click a point: remove it · The ring aims · 0: look through it'
    : 'It keeps looking at the ring, which you can drag · E: turn it · 0: look through it';
}
