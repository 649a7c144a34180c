import { DEPTH_FORMAT, type Draw, lazy, type Output, stagesFor } from '../targets';

const OVER: GPUBlendState = {
  color: { srcFactor: 'src-alpha', dstFactor: 'one-minus-src-alpha' },
  alpha: { srcFactor: 'zero', dstFactor: 'one' },
};

/** Rules the ground plane over the finished picture, wherever nothing hides it. */
export function gridPass(
  device: GPUDevice,
  module: GPUShaderModule,
  layout: GPUPipelineLayout,
): Draw {
  const pipelineFor = lazy((output: Output) =>
    device.createRenderPipeline({
      ...stagesFor(module, output, OVER),
      layout,
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: false, depthCompare: 'greater' },
    }),
  );
  return (pass, output) => {
    pass.setPipeline(pipelineFor(output));
    pass.draw(3);
  };
}
