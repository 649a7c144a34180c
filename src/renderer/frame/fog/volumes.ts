/** A world's fog volumes in the shaders' terms, and those of them that a view draws. */
import { tinted } from '../../../shared/document/color';
import { type FogVolume, isDrawn } from '../../../shared/document/look/fog';
import {
  type Affine,
  affineOf,
  compose,
  inverseRows,
  inverseTurn,
  mapPoint,
  toMatrix,
} from '../../../shared/geometry/affine';
import { axesOf, distanceOf, spreadOf } from '../../../shared/geometry/pose';
import { randomFrom } from '../../../shared/geometry/scramble';
import {
  clamp,
  dot,
  magnitude,
  ORIGIN,
  perAxis,
  scaled,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import type { ViewState } from '../../../shared/protocol/messages';
import { BILLOWS_ACROSS } from '../sky/billows';
import { mediumValues } from './haze';

export interface Volume {
  /** Its name, or else its JSON Pointer. */
  readonly label: string;
  /** From the ball or the cube that reaches from -1 to 1. */
  readonly toWorld: Affine;
  /** The reverse, from positions relative to its centre. */
  readonly toOwn: Affine;
  /** All of `FogVolume` that does not follow the eye. */
  readonly values: object;
}

function volumeOf(volume: FogVolume, index: number): Volume {
  const { shape, size, color, emission, softness, noise, noiseSize, seed } = volume;
  const toWorld = compose(affineOf(volume), affineOf({ scale: [...scaled(size, 0.5)] }));
  const [x, y, z] = inverseRows(toWorld);
  const reaches = [toWorld.x, toWorld.y, toWorld.z].map(magnitude);
  return {
    label: volume.name ?? `/fogVolumes/${index}`,
    toWorld,
    toOwn: inverseTurn({ x, y, z, origin: ORIGIN }),
    values: {
      ...mediumValues(volume),
      emission: tinted(color, emission),
      softness,
      noise,
      noiseScale: perAxis((i) => reaches[i] / (BILLOWS_ACROSS * noiseSize)),
      noiseOrigin: perAxis(randomFrom(seed)),
      isBox: Number(shape === 'box'),
    },
  };
}

export function volumesOf(volumes: readonly FogVolume[] = []): Volume[] {
  return volumes.flatMap((volume, index) => (isDrawn(volume) ? [volumeOf(volume, index)] : []));
}

/** Those whose boxes reach into the view, with the nearest first. */
export function volumesInView(
  volumes: readonly Volume[],
  { pose, width, height }: ViewState,
): Volume[] {
  const { right, up, forward } = axesOf(pose);
  const [tall, wide] = [spreadOf(pose), (spreadOf(pose) * width) / height];
  const sides = [1, -1].flatMap((sign) => [
    { outward: scaled(right, sign), spread: wide },
    { outward: scaled(up, sign), spread: tall },
  ]);
  const planes = sides.map(({ outward, spread }): [Vector, number] =>
    pose.ortho
      ? [outward, spread * distanceOf(pose)]
      : [subtract(outward, scaled(forward, spread)), 0],
  );
  if (!pose.ortho) planes.push([scaled(forward, -1), 0]);
  const isSeen = ({ toWorld: { x, y, z, origin } }: Volume): boolean =>
    planes.every(
      ([normal, offset]) =>
        dot(normal, subtract(origin, pose.position)) - offset <=
        Math.abs(dot(normal, x)) + Math.abs(dot(normal, y)) + Math.abs(dot(normal, z)),
    );
  const distanceTo = ({ toWorld, toOwn }: Volume): number => {
    const eye = mapPoint(toOwn, subtract(pose.position, toWorld.origin));
    const nearest = perAxis((i) => clamp(eye[i], -1, 1));
    return magnitude(subtract(mapPoint(toWorld, nearest), pose.position));
  };
  return volumes
    .filter(isSeen)
    .map((volume) => ({ volume, distance: distanceTo(volume) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ volume }) => volume);
}

/** The values of `FogVolume`. */
export function volumeValues({ toWorld, toOwn, values }: Volume, eye: Vector): object {
  const origin = mapPoint(toOwn, subtract(eye, toWorld.origin));
  return { ...values, toOwn: toMatrix({ ...toOwn, origin }) };
}
