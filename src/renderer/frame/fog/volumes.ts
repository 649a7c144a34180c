/** A world's fog volumes in the shaders' terms, and those of them that a view draws. */
import { tinted } from '../../../shared/document/color';
import { type FogVolume, isDrawn } from '../../../shared/document/look/fog';
import { type Affine, IDENTITY, mapPoint } from '../../../shared/geometry/affine';
import { randomFrom } from '../../../shared/geometry/scramble';
import { clamp, magnitude, perAxis, subtract, type Vector } from '../../../shared/geometry/vector';
import type { Situation } from '../feature';
import { fromEye, type Placing, placingOf, reachingView } from '../scene/volume';
import { BILLOWS_ACROSS } from '../sky/billows';
import { mediumValues } from './haze';

export interface Volume extends Placing {
  /** Its name, or else its JSON Pointer. */
  readonly label: string;
  readonly entry: FogVolume;
  /** All of `FogVolume` that does not follow the eye. */
  readonly values: object;
}

function volumeOf(entry: FogVolume, label: string, outer: Affine): Volume {
  const { shape, color, emission, softness, noise, noiseSize, seed } = entry;
  const { toWorld, toOwn } = placingOf(entry, outer);
  const reaches = [toWorld.x, toWorld.y, toWorld.z].map(magnitude);
  return {
    label,
    entry,
    toWorld,
    toOwn,
    values: {
      ...mediumValues(entry),
      emission: tinted(color, emission),
      softness,
      noise,
      noiseScale: perAxis((i) => reaches[i] / (BILLOWS_ACROSS * noiseSize)),
      noiseOrigin: perAxis(randomFrom(seed)),
      isBox: Number(shape === 'box'),
    },
  };
}

/** One that has a parent lies in that one's frame, until `volumesInView` places it. */
export function volumesOf(volumes: readonly FogVolume[] = []): Volume[] {
  return volumes.flatMap((entry, index) =>
    isDrawn(entry) ? [volumeOf(entry, entry.name ?? `/fogVolumes/${index}`, IDENTITY)] : [],
  );
}

/** Those whose boxes reach into the view, with the nearest first. */
export function volumesInView(volumes: readonly Volume[], { content, state }: Situation): Volume[] {
  const placed = volumes.flatMap((volume) => {
    if (volume.entry.parent === undefined) return volume;
    const outer = content.look.riders.frameOf(volume.entry, state);
    return outer ? volumeOf(volume.entry, volume.label, outer) : [];
  });
  const { position } = state.pose;
  const distanceTo = ({ toWorld, toOwn }: Volume): number => {
    const eye = mapPoint(toOwn, subtract(position, toWorld.origin));
    const nearest = perAxis((i) => clamp(eye[i], -1, 1));
    return magnitude(subtract(mapPoint(toWorld, nearest), position));
  };
  return reachingView(placed, state)
    .map((volume) => ({ volume, distance: distanceTo(volume) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ volume }) => volume);
}

/** The values of `FogVolume`. */
export function volumeValues(volume: Volume, eye: Vector): object {
  return { ...volume.values, toOwn: fromEye(volume, eye) };
}
