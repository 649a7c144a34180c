/** three.js's WebGPURenderer, drawing the meshes and placements that Kiln's view was sent, as instances. */
import * as three from 'three/webgpu';

import { type Pose, spreadOf } from '../../src/shared/geometry/pose';
import { CLUSTER_ROWS, clusterCount } from '../../src/shared/mesh/levels/piece';
import type { MeshNode, ShownMesh, Size } from '../../src/shared/protocol/messages';
import type { Received } from './served-view';

/** With one mesh for each creation, the peer gets the finest level that has no more than this. */
const MOST_TRIANGLES = 1024;

interface Level {
  readonly nodes: readonly MeshNode[];
  readonly triangles: number;
  readonly error: number;
}

function levelsOf({ nodes: all }: ShownMesh): Level[] {
  return Array.from({ length: all.at(-1)!.level + 1 }, (_, level) => {
    const nodes = all.filter((node) => node.level === level);
    return {
      nodes,
      triangles: nodes.reduce((sum, node) => sum + node.triangles, 0),
      error: Math.max(...nodes.map(({ error }) => error)),
    };
  });
}

/** Indexed, as the pieces are. */
function geometryOf({ nodes }: Level, { pieces }: Received): three.BufferGeometry {
  const [positions, indices]: number[][] = [[], []];
  for (const node of nodes) {
    const words = pieces.get(node.piece)!.slice();
    const [floats, halves] = [new Float32Array(words.buffer), new Uint16Array(words.buffer)];
    const base = positions.length / 3 - words[7];
    for (let row = words[7]; row < words.length / 4; row++)
      positions.push(...floats.subarray(4 * row, 4 * row + 3));
    for (let row = 0; row < CLUSTER_ROWS * clusterCount(node); row += CLUSTER_ROWS) {
      const first = 8 * (row + (words[4 * row + 3] >>> 8));
      for (let at = first; at < first + 4 * (words[4 * row + 3] & 255); at += 4)
        indices.push(
          ...[0, 1, 2].map((corner) => base + row + words[4 * row + 7] + halves[at + corner]),
        );
    }
  }
  const geometry = new three.BufferGeometry()
    .setIndex(indices)
    .setAttribute('position', new three.Float32BufferAttribute(positions, 3));
  geometry.computeVertexNormals();
  return geometry;
}

/** Gives a placement's level, or nothing to leave it out. */
type Chooser = (levels: readonly Level[], ball: three.Sphere, scale: number) => Level | undefined;

function oneLevel(levels: readonly Level[]): Level {
  return levels.find(({ triangles }) => triangles <= MOST_TRIANGLES)!;
}

/** What is in the frustum, at the coarsest level that is within a pixel. */
function sortedFor(camera: three.PerspectiveCamera, errorPerMetre: number): Chooser {
  const frustum = new three.Frustum().setFromProjectionMatrix(
    camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
  );
  return (levels, ball, scale) => {
    if (!frustum.intersectsSphere(ball)) return undefined;
    const allowed = (errorPerMetre * ball.distanceToPoint(camera.position)) / scale;
    return levels.findLast(({ error }) => error <= allowed) ?? levels[0];
  };
}

function sceneOf(received: Received, choose: Chooser): { scene: three.Scene; triangles: number } {
  const { ids, creations, names, matrices } = received.placements!;
  const kinds = names.map((name) => {
    const mesh = received.meshes.get(name)!;
    const box = new three.Box3(
      new three.Vector3(...mesh.bounds.min),
      new three.Vector3(...mesh.bounds.max),
    );
    return { levels: levelsOf(mesh), ball: box.getBoundingSphere(new three.Sphere()) };
  });
  const batches = new Map<Level, three.Matrix4[]>();
  for (let i = 0; i < ids.length; i++) {
    const { levels, ball } = kinds[creations[i]];
    const matrix = new three.Matrix4().fromArray(matrices, 16 * i);
    const level = choose(levels, ball.clone().applyMatrix4(matrix), matrix.getMaxScaleOnAxis());
    if (level && !batches.get(level)?.push(matrix)) batches.set(level, [matrix]);
  }

  const sun = new three.DirectionalLight(0xffffff, 2.5);
  sun.position.set(1, 2, 1);
  const scene = new three.Scene().add(sun, new three.HemisphereLight(0xbbccff, 0x554433));
  const material = new three.MeshStandardMaterial({ color: 0xbbbbbb });
  let triangles = 0;
  for (const [level, copies] of batches) {
    const mesh = new three.InstancedMesh(geometryOf(level, received), material, copies.length);
    copies.forEach((matrix, i) => mesh.setMatrixAt(i, matrix));
    scene.add(Object.assign(mesh, { frustumCulled: false }));
    triangles += level.triangles * copies.length;
  }
  return { scene, triangles };
}

export interface PeerFrame {
  readonly triangles: number;
  readonly draw: () => void;
  readonly texture: () => GPUTexture;
}

/** It draws no shadows. With `sorted`, the culling and the choice of levels are done beforehand, at no cost to it. */
export async function threeFrame(
  device: GPUDevice,
  received: Received,
  pose: Pose,
  { width, height }: Size,
  sorted: boolean,
): Promise<PeerFrame> {
  const ignored = (): undefined => undefined;
  Object.assign(globalThis, {
    self: { requestAnimationFrame: ignored, cancelAnimationFrame: ignored },
    navigator: { gpu: { getPreferredCanvasFormat: () => 'rgba8unorm' } },
  });
  const canvas = {
    width,
    height,
    style: {},
    getContext: () => ({ configure: ignored }),
  } as unknown as HTMLCanvasElement;
  const renderer = await new three.WebGPURenderer({ device, canvas }).init();
  const target = new three.RenderTarget(width, height);
  renderer.setRenderTarget(target);

  const camera = new three.PerspectiveCamera(pose.fov, width / height, 0.5, 20_000);
  camera.position.set(...pose.position);
  camera.lookAt(...pose.target);
  camera.updateMatrixWorld();
  const { scene, triangles } = sceneOf(
    received,
    sorted ? sortedFor(camera, (2 * spreadOf(pose)) / height) : oneLevel,
  );
  const backend = renderer.backend as unknown as {
    get(texture: three.Texture): { texture: GPUTexture };
  };
  return {
    triangles,
    draw: () => void renderer.render(scene, camera),
    texture: () => backend.get(target.texture).texture,
  };
}
