import type { Document, Node, vec4 } from '@gltf-transform/core';
import { mat4d, quatd } from 'wgpu-matrix';

import {
  type Affine,
  affineOf,
  scaleOf,
  toMatrix,
  type Transform,
} from '../../../shared/geometry/affine';
import { axesOf, distanceOf, type Pose } from '../../../shared/geometry/pose';
import { ORIGIN, scaled } from '../../../shared/geometry/vector';

/** Of a camera's near and far planes, as multiples of the distance to its target. */
const DEPTHS = { near: 0.01, far: 1000 };

function quaternionOf(turn: Affine): vec4 {
  const [x, y, z, w] = quatd.normalize(quatd.fromMat(mat4d.create(...toMatrix(turn))));
  return [x, y, z, w];
}

/** The user's properties become its `extras`, which Blender, Godot and three.js all hand on. */
export function nodeAt(
  document: Document,
  name: string,
  entry: Transform & { readonly properties?: Record<string, unknown> },
): Node {
  return document
    .createNode(name)
    .setScale([...scaleOf(entry)])
    .setRotation(quaternionOf(affineOf({ rotation: entry.rotation })))
    .setTranslation([...(entry.position ?? ORIGIN)])
    .setExtras(entry.properties ?? {});
}

/** Its -Z points at the target. */
export function lookingNode(document: Document, name: string, pose: Omit<Pose, 'fov'>): Node {
  const { right, up, forward } = axesOf({ ...pose, fov: 0 });
  const rotation = quaternionOf({ x: right, y: up, z: scaled(forward, -1), origin: ORIGIN });
  return nodeAt(document, name, { position: pose.position, rotation });
}

/** @param unit How many of the file's make a metre. A view ignores its node's scale. */
export function cameraNode(document: Document, name: string, pose: Pose, unit: number): Node {
  const camera = document
    .createCamera(name)
    .setYFov((pose.fov * Math.PI) / 180)
    .setZNear(DEPTHS.near * distanceOf(pose) * unit)
    .setZFar(DEPTHS.far * distanceOf(pose) * unit);
  return lookingNode(document, name, pose).setCamera(camera);
}
