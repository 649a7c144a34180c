import { DEPTH_FORMAT, type Draw, lazy, type Output, stagesFor } from '../targets';

/** Fills whatever no surface has covered. */
export function skyPass(
  device: GPUDevice,
  module: GPUShaderModule,
  layout: GPUPipelineLayout,
): Draw {
  const pipelineFor = lazy((output: Output) =>
    device.createRenderPipeline({
      ...stagesFor(module, output),
      layout,
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: false, depthCompare: 'equal' },
    }),
  );
  return (pass, output) => {
    pass.setPipeline(pipelineFor(output));
    pass.draw(3);
  };
}
