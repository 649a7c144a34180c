import { add, type Vector } from '../../../shared/geometry/vector';
import type { Hit } from '../../../shared/protocol/measures';
import { GPU_SCENE_INVALID_REFERENCE as NONE } from '../../gpu/scene';
import type { Content } from '../content';
import type { Stage } from '../cull/cull';
import { glassLayerOf } from '../glass/layer';
import type { Kit } from '../kit';

/** The shaders' `Picked`. */
export type Picked = Readonly<
  Record<'fromEye' | 'normal' | 'first' | 'second' | 'third', Vector> &
    Record<'id' | 'node' | 'triangle' | 'level' | 'material' | 'distance' | 'isFace', number>
>;

/** Reads one pixel of the view's visibility record, which may be from an earlier frame. */
export function addPick(
  kit: Kit,
  { graph, meter, content, named }: Stage,
  pixel: readonly [number, number],
  take: (picked: Picked | null) => void,
): void {
  // With no meshes there may still be a screen, and any buffer will do for a page.
  const pages = content.pages.length > 0 ? content.pages : [named.nodes];
  const layers = named.HAS_GLASS
    ? [named, { ...named, ...glassLayerOf(named), IS_OVERLAY: 1 }]
    : [named];
  const picked = graph.createBuffer(
    'picked',
    kit.structs.sizeOf('Picked'),
    GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
  );
  const own = { picked, pixel: graph.upload('pixel', Uint32Array.from(pixel)) };
  const dispatches = layers.flatMap((layer) =>
    pages.map((page, i) => ({
      named: { ...layer, ...own, page, batch: kit.constant(graph, 'Batch', { page: i, draw: i }) },
      workgroups: [1] as const,
    })),
  );
  kit.compute(graph, 'view/pick', 'pick/pick.wgsl', dispatches);
  meter.read(picked, {
    take(bytes) {
      const answer = kit.structs.unpack<Picked>('Picked', bytes);
      take(answer.id === NONE ? null : answer);
    },
  });
}

/** The content and the eye must be as they were in the frame that was picked. */
export function hitOf(picked: Picked, content: Content, eye: Vector): Hit {
  const { id, fromEye, normal, level, first, second, third } = picked;
  const { mesh, node } = content.geometries.nodeAt(picked.node);
  const earlier = mesh.nodes
    .slice(0, mesh.nodes.indexOf(node))
    .filter((other) => other.level === level && other.part === node.part);
  return {
    id,
    creation: mesh.creation,
    group: mesh.parts[node.part].group,
    position: add(eye, fromEye),
    normal,
    distance: picked.distance,
    material: content.look.scene.materials[picked.material - 1]?.name ?? null,
    level,
    error: node.error,
    triangle: earlier.reduce((sum, { triangles }) => sum + triangles, picked.triangle),
    corners: [first, second, third],
  };
}
