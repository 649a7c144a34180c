import { DEPTH_FORMAT, type Draw, lazy, type Output, stagesFor } from '../targets';
import type { Creations } from './creations';
import { VERTEX_LAYOUT } from './meshes';

/** Draws and shades every placement's baked triangles. */
export function surfacePass(
  device: GPUDevice,
  module: GPUShaderModule,
  frameLayout: GPUBindGroupLayout,
  creations: Creations,
): Draw {
  const layout = device.createPipelineLayout({ bindGroupLayouts: [frameLayout, creations.layout] });
  const pipelinesFor = lazy((output: Output) =>
    lazy((frontFace: GPUFrontFace) =>
      device.createRenderPipeline({
        ...stagesFor(module, output),
        layout,
        vertex: { module, buffers: [VERTEX_LAYOUT] },
        primitive: { frontFace, cullMode: 'back' },
        depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'greater' },
      }),
    ),
  );
  return (pass, output) => creations.draw(pass, pipelinesFor(output));
}
