/** What the gizmos and a place's own handles do to it. */
import { neat } from '../../../shared/document/frames';
import type { JsonObject } from '../../../shared/document/json';
import { isFacePath } from '../../../shared/document/paths';
import { characterSchema } from '../../../shared/document/play/character';
import { colliderSchema } from '../../../shared/document/play/collider';
import { teleportSchema } from '../../../shared/document/play/places';
import { faceOf } from '../../../shared/document/views/standing';
import { scaleOf } from '../../../shared/geometry/affine';
import { perAxis, type Vector } from '../../../shared/geometry/vector';
import type { Bench } from '../bench';
import { KeyGesture } from '../fixtures/key-gesture';
import type { Handle } from '../gesture';
import { ownSizeHandles } from '../handles/size-handles';
import type { Lens } from '../lens';
import { dots } from '../marks';
import { landingAt } from '../place/drop';
import { parsedNode } from '../scene/wires';
import { cameraHandles, cameraHint } from '../views/camera-handles';
import { faceHandles } from '../views/faces';
import { chosenPlaces, type Place } from './places';

/** Only an empty has a `scale`. The others' lengths take the factors. */
function lengthsTimes({ kind, path, entry }: Place, [x, y, z]: Vector): JsonObject {
  if (isFacePath(path))
    return { size: faceOf(path, entry).size.map((side, i) => neat(side * [x, y][i])) };
  const sized = ({ size }: { size: Vector }): JsonObject => ({
    size: perAxis((i) => neat(size[i] * [x, y, z][i])),
  });
  const across = x === 1 ? z : x;
  if (kind === 'teleport') return sized(teleportSchema.parse(entry));
  if (kind === 'character') {
    const { height, radius } = characterSchema.parse(entry);
    return { height: neat(height * y), radius: neat(radius * across) };
  }
  if (kind !== 'collider') return {};
  const collider = colliderSchema.parse(entry);
  if (collider.shape === 'box') return sized(collider);
  if (collider.shape === 'sphere')
    return { radius: neat(collider.radius * (across === 1 ? y : across)) };
  return { radius: neat(collider.radius * across), length: neat(collider.length * y) };
}

/** From the keys of a transform to those that a place has. */
export function keysOfPlace(place: Place, keys: JsonObject): JsonObject {
  if (place.kind === 'empty') return keys;
  if (place.kind === 'slot') return { pivot: keys.position };
  const { scale, ...rest } = keys;
  const factors = perAxis((i) => Math.abs(scaleOf(keys)[i]));
  return scale === undefined ? rest : { ...rest, ...lengthsTimes(place, factors) };
}

function routeHandles(bench: Bench, character: Place, lens: Lens): Handle[] {
  const route = (character.entry.route ?? []) as Vector[];
  const dragging = (after: (point: Vector) => Vector[]): KeyGesture =>
    new KeyGesture(bench, character, {
      label: 'Set the route',
      hint: 'It lands on the surface under the pointer · Esc: cancel',
      dragged: async (pointer) => ({
        keys: { route: after((await landingAt(bench, pointer)).position) },
        readout: '',
      }),
    });
  const last = route.at(-1) ?? (character.entry.position as Vector | undefined) ?? [0, 0, 0];
  const beside = dots(lens, [last], 'selected', 'plus', 5).map((dot) => ({
    ...dot,
    at: { x: dot.at.x - 26, y: dot.at.y + 26 },
  }));
  return [
    ...route.map((point, i): Handle => ({
      name: `stop ${i + 1}`,
      marks: dots(lens, [point], 'selected', 'round', 4.5),
      async grab({ alt }) {
        if (!alt) return dragging((to) => route.with(i, to));
        await bench.edits.edit('Remove a stop', [
          { op: 'remove', path: [...character.path, 'route', ...(route.length > 1 ? [i] : [])] },
        ]);
        return undefined;
      },
    })),
    { name: 'new stop', marks: beside, grab: () => dragging((to) => [...route, to]) },
  ];
}

function solePlace(bench: Bench): Place | undefined {
  const chosen = chosenPlaces(bench);
  return chosen.length === 1 ? chosen[0] : undefined;
}

export function placeHandles(bench: Bench, lens: Lens): Handle[] {
  const place = solePlace(bench);
  if (place && isFacePath(place.path)) return faceHandles(bench, place, lens);
  if (place?.kind === 'camera') return cameraHandles(bench, lens);
  if (place?.kind === 'character') return routeHandles(bench, place, lens);
  if (place?.kind === 'collider')
    return ownSizeHandles(bench, place, parsedNode(place.entry), lens);
  if (place?.kind !== 'teleport') return [];
  const { size, position, rotation } = teleportSchema.parse(place.entry);
  return ownSizeHandles(bench, place, parsedNode({ shape: 'box', size, position, rotation }), lens);
}

const FACE_HINT =
  'Drag a handle, or click it and type · The squares set its sides, and a corner keeps its shape · Alt-drag: duplicate';

const HINTS: Readonly<Partial<Record<Place['kind'], string>>> = {
  slot: 'Move its pivot, which moves no shape · Scrub the timeline to pose it',
  character: 'Drag + to give its route another stop · Alt-click a stop: remove it',
  collider: 'Drag a handle, or click it and type · The squares set the size',
  teleport: 'Drag a handle, or click it and type · The squares set the size',
};

export function placeHint(bench: Bench): string | undefined {
  const place = solePlace(bench);
  if (place && isFacePath(place.path)) return FACE_HINT;
  return cameraHint(bench) ?? (place && HINTS[place.kind]);
}
