import { withPoints } from '../../../shared/mesh/join';
import type { Level } from '../format';

/**
 * A level's mirror image in X, with the same UVs. Under a negative scale, some engines turn a
 * tangent's handedness over and some, such as three.js, do not. Under two, all agree.
 */
export function mirrored(level: Level): Level {
  const { solid, skin } = level;
  const inX = (values: Float32Array): Float32Array<ArrayBuffer> =>
    values.map((value, i) => (i % 3 === 0 ? -value : value));
  const indices = solid.indices.map((_, i) => solid.indices[i + [0, 1, -1][i % 3]]);
  const tangents = skin?.tangents.map((value, i) => (i % 4 === 0 || i % 4 === 3 ? -value : value));
  return {
    ...level,
    solid: withPoints({ ...solid, indices, normals: inX(solid.normals) }, inX(solid.points)),
    skin: skin && { ...skin, tangents: tangents! },
  };
}
