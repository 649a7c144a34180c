import type { Binding } from '../../shared/protocol/shaders';
import type { GPUCommandGraph } from '../gpu/graph/command-graph';
import type { Bound } from '../gpu/graph/recorder';

/** Any struct of the shaders fits. */
const BUFFER_BYTES = 32768;

const FORMATS: Partial<Record<Binding['kind'], GPUTextureFormat>> = {
  'uint texture': 'r32uint',
  'depth texture': 'depth32float',
};

/** Among named bindings, it takes the place of what a feature would give if it ran. */
export class Absent {
  constructor(readonly graph: GPUCommandGraph) {}
}

/** Zeros for each kind of binding that is only read. */
export class StandIns {
  private readonly made = new Map<string, GPUBuffer | GPUTexture | GPUSampler>();

  constructor(private readonly device: GPUDevice) {}

  for({ kind, dimension }: Binding, { graph }: Absent): Bound {
    const { device } = this;
    const label = 'stand-in';
    if (kind === 'sampler') return this.once(kind, () => device.createSampler());
    if (kind === 'comparison sampler')
      return this.once(kind, () => device.createSampler({ compare: 'always' }));
    if (kind === 'uniform' || kind === 'read') {
      const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE;
      return graph.importBuffer(
        this.once('buffer', () => device.createBuffer({ label, size: BUFFER_BYTES, usage })),
      );
    }
    const format = FORMATS[kind] ?? 'rgba8unorm';
    const texture = this.once(`${format} ${dimension}`, () =>
      device.createTexture({
        label,
        size: [1, 1, dimension === 'cube' ? 6 : 1],
        dimension: dimension === '3d' ? '3d' : '2d',
        format,
        usage: GPUTextureUsage.TEXTURE_BINDING,
      }),
    );
    return graph.importTexture(texture);
  }

  destroy(): void {
    for (const each of this.made.values()) if ('destroy' in each) each.destroy();
    this.made.clear();
  }

  private once<Made extends GPUBuffer | GPUTexture | GPUSampler>(
    key: string,
    make: () => Made,
  ): Made {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as Made;
  }
}
