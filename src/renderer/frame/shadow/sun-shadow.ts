import { mat4 } from 'wgpu-matrix';

import { type Box, centreOf, sizeOf } from '../../../shared/geometry/box';
import { distanceOf, type Pose, spreadOf } from '../../../shared/geometry/pose';
import {
  add,
  dot,
  magnitude,
  perAxis,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import { bindInOrder, bufferWith, layoutInOrder, UNIFORM } from '../../gpu/buffers';
import type { Shaders } from '../../gpu/shaders';
import type { Creations } from '../surface/creations';
import { VERTEX_LAYOUT } from '../surface/meshes';
import { DEPTH_FORMAT, lazy } from '../targets';

/** Texels along the map's side. */
const SIDE = { hardware: 4096, software: 2048 };

/** The ball that the map covers: the whole world, or as much as the camera is looking at. */
function coverage(bounds: Box, pose: Pose): { centre: Vector; radius: number } {
  const whole = magnitude(sizeOf(bounds)) / 2;
  // In coarse steps, so that the map is seldom redrawn and shadows do not crawl.
  const radius = 2 ** Math.ceil(Math.log2(distanceOf(pose) * Math.max(6 * spreadOf(pose), 2)));
  if (whole <= radius) return { centre: centreOf(bounds), radius: 1.01 * whole };
  return {
    centre: perAxis((i) => (Math.round((4 * pose.target[i]) / radius) * radius) / 4),
    radius,
  };
}

/** One depth map from the brightest sun, redrawn only when it would differ. */
export class SunShadow {
  /** For bindings 3 to 5 of the frame. */
  readonly resources: readonly GPUBindingResource[];

  private readonly map: GPUTexture;
  private readonly uniform: GPUBuffer;
  private readonly bindings: GPUBindGroup;
  private readonly pipelineFor: (frontFace: GPUFrontFace) => GPURenderPipeline;
  /** The matrix with which the map was drawn. */
  private drawn: string | undefined;

  constructor(
    private readonly device: GPUDevice,
    private readonly shaders: Shaders,
    private readonly creations: Creations,
  ) {
    const side = device.adapterInfo.isFallbackAdapter ? SIDE.software : SIDE.hardware;
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    this.map = device.createTexture({
      label: 'sun shadow',
      size: [side, side],
      format: DEPTH_FORMAT,
      usage,
    });
    this.uniform = bufferWith(device, 'sun shadow', GPUBufferUsage.UNIFORM, shaders.pack('Shadow'));
    const sampler = device.createSampler({
      compare: 'less-equal',
      magFilter: 'linear',
      minFilter: 'linear',
    });
    this.resources = [this.uniform, this.map.createView(), sampler];

    const own = layoutInOrder(device, 'sun shadow', [UNIFORM]);
    const layout = device.createPipelineLayout({ bindGroupLayouts: [own, creations.layout] });
    this.bindings = bindInOrder(device, own, [this.uniform]);
    this.pipelineFor = lazy((frontFace: GPUFrontFace) =>
      device.createRenderPipeline({
        label: 'sun shadow',
        layout,
        vertex: { module: shaders.modules.caster, buffers: [VERTEX_LAYOUT] },
        primitive: { frontFace, cullMode: 'back' },
        depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'less' },
      }),
    );
  }

  /** What casts shadows has changed. */
  invalidate(): void {
    this.drawn = undefined;
  }

  update(encoder: GPUCommandEncoder, direction: Vector | undefined, pose: Pose): void {
    const { bounds } = this.creations;
    if (!direction || !bounds) {
      this.device.queue.writeBuffer(this.uniform, 0, this.shaders.pack('Shadow'));
      return;
    }
    const { centre, radius } = coverage(bounds, pose);
    const middle = dot(subtract(centreOf(bounds), centre), direction);
    const depth = 0.51 * magnitude(sizeOf(bounds));
    const up = Math.abs(direction[1]) > 0.99 ? [0, 0, 1] : [0, 1, 0];
    const toClip = mat4.multiply(
      mat4.ortho(-radius, radius, -radius, radius, middle - depth, middle + depth),
      mat4.lookAt([...centre], [...add(centre, direction)], up),
    );
    if (this.drawn === toClip.join()) return;
    this.drawn = toClip.join();

    const texel = (2 * radius) / this.map.width;
    this.device.queue.writeBuffer(
      this.uniform,
      0,
      this.shaders.pack('Shadow', [{ toClip, texel }]),
    );
    const pass = encoder.beginRenderPass({
      label: 'sun shadow',
      colorAttachments: [],
      depthStencilAttachment: {
        view: this.map,
        depthClearValue: 1,
        depthLoadOp: 'clear',
        depthStoreOp: 'store',
      },
    });
    pass.setBindGroup(0, this.bindings);
    this.creations.draw(pass, this.pipelineFor);
    pass.end();
  }
}
