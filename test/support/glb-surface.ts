/** Reads a GLB's materials off its surface as an engine would, knowing only the glTF specification. */
import { decode } from 'fast-png';
import { Matrix3, Matrix4, Vector3 } from 'three';

import { linearOfStored } from '../../src/shared/document/color';
import { pixelOf } from './kiln';

const images = new WeakMap();

/** Bilinear. Without a texture, it is white. */
function sample(texture, [u, v], decoded = (value) => value) {
  if (!texture) return [1, 1, 1];
  if (!images.has(texture)) images.set(texture, decode(texture.getImage()));
  const image = images.get(texture);
  const [x, y] = [u * image.width - 0.5, v * image.height - 0.5];
  const sum = [0, 0, 0];
  for (const column of [Math.floor(x), Math.floor(x) + 1]) {
    for (const row of [Math.floor(y), Math.floor(y) + 1]) {
      const weight = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row));
      pixelOf(image, column, row).forEach((byte, i) => (sum[i] += weight * decoded(byte / 255)));
    }
  }
  return sum;
}

const times = (values, factors) => values.map((value, i) => value * factors[i]);

function lookAt(material, at, matrix) {
  const uv = at('TEXCOORD_0');
  const strength =
    material.getExtension('KHR_materials_emissive_strength')?.getEmissiveStrength() ?? 1;
  const [, roughness, metallic] = sample(material.getMetallicRoughnessTexture(), uv);
  const plain = new Vector3(...at('NORMAL')).applyNormalMatrix(
    new Matrix3().getNormalMatrix(matrix),
  );
  let normal = plain;
  if (material.getNormalTexture()) {
    const [x, y, z] = sample(material.getNormalTexture(), uv).map((value) => 2 * value - 1);
    const tangent = new Vector3(...at('TANGENT')).transformDirection(matrix);
    const up = plain.clone().cross(tangent).multiplyScalar(at('TANGENT')[3]);
    normal = tangent.multiplyScalar(x).addScaledVector(up, y).addScaledVector(plain, z).normalize();
  }
  return {
    position: new Vector3(...at('POSITION')).applyMatrix4(matrix).toArray(),
    plain: plain.toArray(),
    normal: normal.toArray(),
    color: times(
      sample(material.getBaseColorTexture(), uv, linearOfStored),
      material.getBaseColorFactor(),
    ),
    roughness: roughness * material.getRoughnessFactor(),
    metallic: metallic * material.getMetallicFactor(),
    emission: times(
      sample(material.getEmissiveTexture(), uv, linearOfStored),
      material.getEmissiveFactor().map((part) => part * strength),
    ),
  };
}

/** A corner, where a seam would show, and a point within. */
const WEIGHTS = [
  [1, 0, 0],
  [0.2, 0.3, 0.5],
];

/** Two points of every triangle at or below a node, in the world's frame. */
export function spotsOf(top) {
  const spots = [];
  top.traverse((node) => {
    const matrix = new Matrix4().fromArray(node.getWorldMatrix());
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const [material, indices] = [primitive.getMaterial(), primitive.getIndices().getArray()];
      for (let first = 0; first < indices.length; first += 3) {
        for (const weights of WEIGHTS) {
          const at = (name) =>
            weights
              .map((_, k) => primitive.getAttribute(name)?.getElement(indices[first + k], []) ?? [])
              .reduce(
                (sum, values, k) => values.map((value, i) => (sum[i] ?? 0) + weights[k] * value),
                [],
              );
          spots.push({ material: material.getName(), ...lookAt(material, at, matrix) });
        }
      }
    }
  });
  return spots;
}
