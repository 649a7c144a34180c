import type { SamplerName } from '../../shared/protocol/sampler';
import type { Problem } from '../../shared/protocol/status';
import { messageOf, Refusal } from '../../shared/refusal';
import type { Holder } from './device-link';
import { GpuSampler } from './gpu-sampler';
import { CPU_SAMPLER, type Sampler } from './sampler';

/** Which sampler new bakes take, and who can lend it a GPU. */
export class Sampling {
  readonly holders = new Set<Holder>();
  /** Why the CPU samples though the GPU was chosen. */
  failure: string | undefined;

  private gpu: GpuSampler | undefined;

  /** @param onSwitch The bakes of the last sampler must give way to new ones. */
  constructor(
    name: SamplerName = 'cpu',
    private readonly onSwitch: () => void,
  ) {
    if (name === 'gpu') this.gpu = this.newGpuSampler();
  }

  get current(): Sampler {
    return this.gpu ?? CPU_SAMPLER;
  }

  get problems(): Problem[] {
    const { failure } = this;
    return failure ? [{ severity: 'warning', message: `the CPU bakes, because ${failure}` }] : [];
  }

  /** The GPU's name, while one is in use. */
  get adapter(): string | undefined {
    return this.gpu?.adapter;
  }

  /** Refuses, and changes nothing, if no holder has an adapter. */
  async choose(name: SamplerName): Promise<void> {
    if (name === 'cpu') return this.use(undefined);
    const gpu = this.gpu ?? this.newGpuSampler();
    try {
      if (this.holders.size === 0) throw new Error('no window is open');
      await gpu.open();
    } catch (error) {
      throw new Refusal(`the GPU cannot sample, because ${messageOf(error)}`);
    }
    this.use(gpu);
  }

  close(): void {
    this.gpu?.close();
  }

  private newGpuSampler(): GpuSampler {
    return new GpuSampler(this.holders, {
      onOtherAdapter: () => this.use(this.newGpuSampler()),
      onFailure: (cause) => this.use(undefined, `the GPU sampler failed: ${cause}`),
    });
  }

  private use(gpu: GpuSampler | undefined, failure?: string): void {
    if (gpu === this.gpu && failure === this.failure) return;
    if (gpu !== this.gpu) this.gpu?.close();
    this.gpu = gpu;
    this.failure = failure;
    this.onSwitch();
  }
}
