/** How places are drawn, and found under the pointer. */
import { type KeyPath, pointerOf } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { isFacePath } from '../../../shared/document/paths';
import { characterSchema, traitsSchema } from '../../../shared/document/play/character';
import { colliderSchema } from '../../../shared/document/play/collider';
import { teleportSchema } from '../../../shared/document/play/places';
import { entryAt } from '../../../shared/document/written';
import { type Affine, IDENTITY } from '../../../shared/geometry/affine';
import { centredBox } from '../../../shared/geometry/box';
import {
  add,
  along,
  cross,
  magnitude,
  normalized,
  scaled,
  UP,
  type Vector,
} from '../../../shared/geometry/vector';
import { type Collider, compileCollider } from '../../../shared/sim/colliders';
import type { Bench, Point } from '../bench';
import type { Lens } from '../lens';
import { dots, gapToMark, label, lines, type Mark, type Tone } from '../marks';
import { frameOfThing } from '../scene/outlines';
import { boxWires, mapWires, type Wire } from '../scene/shape-wires';
import { wiresOf } from '../scene/wires';
import { cameraOf, courseOf } from '../views/cameras';
import { outlineOf, standingFace } from '../views/faces';
import { chosenPlaces, type Place, placeAt, shownPlaces } from './places';

/** In pixels: an axis, how far above the point its name stands, and how near a click must be. */
const AXIS = 22;
const RISE = 34;
const REACH = 5;

const AXES = ['x', 'y', 'z'] as const;

/** As physics has it, which under an uneven scale is not the stretched shape. */
export function colliderWires({ shape, frame, half, radius }: Collider): Wire[] {
  if (shape === 'box')
    return mapWires(frame, boxWires(centredBox(add(half, [radius, radius, radius]))));
  const node = half[1] > 0 ? { shape, radius, length: 2 * half[1] } : { shape: 'sphere', radius };
  return mapWires(frame, wiresOf(node));
}

/** An upright capsule on its feet, and an arrow on the ground the way that it faces. */
function figureWires(
  { z, origin }: Affine,
  { height, radius }: { height: number; radius: number },
): Wire[] {
  const middle = Math.max(height / 2, radius);
  const level: Vector = [-z[0], 0, -z[2]];
  const ahead = scaled(magnitude(level) > 1e-9 ? normalized(level) : [0, 0, -1], radius);
  const [tip, neck] = [along(origin, ahead, 2.5), along(origin, ahead, 1.7)];
  const frame = { ...IDENTITY, origin: along(origin, UP, middle) };
  return [
    ...colliderWires({ shape: 'capsule', frame, half: [0, middle - radius, 0], radius }),
    [origin, tip],
    [along(neck, cross(ahead, UP), 0.5), tip, along(neck, cross(ahead, UP), -0.5)],
  ];
}

/** In the world. An empty and a slot have none. */
export function wiresOfPlace(document: JsonObject, place: Place): Wire[] {
  const { kind, entry, outer } = place;
  const frame = frameOfThing(place);
  if (isFacePath(place.path)) return [outlineOf(standingFace(place))];
  if (kind === 'camera') {
    const camera = cameraOf(entry);
    return [[camera.position, camera.target], courseOf(camera)];
  }
  if (kind === 'collider')
    return colliderWires(compileCollider(colliderSchema.parse(entry), outer));
  if (kind === 'teleport')
    return mapWires(frame, boxWires(centredBox(scaled(teleportSchema.parse(entry).size, 0.5))));
  if (kind === 'character') return figureWires(frame, characterSchema.parse(entry));
  if (kind !== 'spawn point') return [];
  return figureWires(frame, traitsSchema.parse(entryAt(document, ['play', 'player']) ?? {}));
}

/** From a teleport to its target, along a character's route, or from a slot to its parent. */
function wayOf(bench: Bench, place: Place): Wire {
  const { kind, path, entry, copy } = place;
  const { origin } = frameOfThing(place);
  const route = (entry.route ?? []) as Vector[];
  if (route.length > 0) return [origin, ...route, route[0]];
  const name = (kind === 'slot' ? entry.parent : entry.to) as string | undefined;
  if (name === undefined) return [];
  const lists = kind === 'slot' ? [path.slice(0, -1)] : [['spawns'], ['empties']];
  const end = lists.map((list) => placeAt(bench, [...list, name], copy)).find(Boolean);
  return end ? [origin, frameOfThing(end).origin] : [];
}

function ownMarks(bench: Bench, place: Place, lens: Lens, tone: Tone): Mark[] {
  const { kind, path } = place;
  const frame = frameOfThing(place);
  const { origin } = frame;
  const wires = wiresOfPlace(bench.work().document, place);
  if (kind === 'collider') return [lines(lens, wires, tone === 'plain' ? 'union' : tone)];
  const pixel = lens.pixelAt(origin);
  const name = (rise: number): Mark[] =>
    label(lens, along(origin, lens.up, rise * pixel), String(path.at(-1)), tone);
  if (kind === 'slot') return [...dots(lens, [origin], tone, 'ring', 6), ...name(6)];
  const axes = AXES.map((axis) =>
    lines(lens, [[origin, along(origin, normalized(frame[axis]), AXIS * pixel)]], axis),
  );
  return [
    ...(kind === 'empty'
      ? axes
      : [lines(lens, wires, tone, { style: kind === 'spawn point' ? 'dashed' : undefined })]),
    ...dots(lens, [origin], tone, 'diamond'),
    ...name(RISE),
  ];
}

export function placeMarks(bench: Bench, lens: Lens): Mark[] {
  const chosen = new Set(chosenPlaces(bench).map(({ path }) => pointerOf(path)));
  return shownPlaces(bench, lens).flatMap((place) => {
    const isChosen = chosen.has(pointerOf(place.path));
    const [tone, way] = [isChosen ? 'selected' : 'plain', wayOf(bench, place)] as const;
    const look = {
      style: place.kind === 'slot' ? undefined : 'dashed',
      weight: isChosen ? undefined : 'faint',
    } as const;
    return [
      ...(way.length > 0 ? [lines(lens, [way], tone, look)] : []),
      ...ownMarks(bench, place, lens, tone),
    ];
  });
}

export function placeUnder(
  bench: Bench,
  point: Point,
): { path: KeyPath; via?: number } | undefined {
  const lens = bench.lens();
  let [nearest, least]: [Place | undefined, number] = [undefined, REACH];
  for (const place of shownPlaces(bench, lens)) {
    const away = Math.min(
      ...ownMarks(bench, place, lens, 'plain').map((mark) => gapToMark(mark, point)),
    );
    if (away <= least) [nearest, least] = [place, away];
  }
  return nearest && { path: nearest.path, via: nearest.copy?.id };
}
