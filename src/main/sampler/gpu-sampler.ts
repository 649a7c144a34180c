import { setTimeout as delay } from 'node:timers/promises';
import { MessageChannel, type MessagePort } from 'node:worker_threads';

import { connect } from '../../shared/protocol/port';
import { messageOf, Refusal } from '../../shared/refusal';
import { type CancelFlag, newCancelFlag } from '../bake/jobs';
import { DeviceLink, type Holder } from './device-link';
import type { Sampler } from './sampler';
import { portOf, type ThreadApi } from './thread-channel';

/** A batch that fails on this many devices would fail on the next. */
const MOST_ATTEMPTS = 4;

/** Between looks for a holder, and for a driver to come back from a reset. */
const PAUSE_MS = 100;

export interface GpuSamplerEvents {
  /** The only holder has an adapter that may round differently. */
  onOtherAdapter(): void;
  onFailure(cause: string): void;
}

/**
 * Takes samples from one kind of adapter, through whoever holds one. A lost device is replaced, and
 * with no holder the bakes wait for one; either way they go on from where they were.
 */
export class GpuSampler implements Sampler {
  readonly name = 'gpu';
  /** Its name, once a device has been opened. */
  adapter: string | undefined;

  private link: DeviceLink | undefined;
  private isClosed = false;

  /** @param holders As they come and go. The first is asked. */
  constructor(
    private readonly holders: ReadonlySet<Holder>,
    private readonly events: GpuSamplerEvents,
  ) {}

  /** Rejects if the first holder has no device to give. */
  async open(): Promise<void> {
    await this.identify(await this.linked(newCancelFlag()));
  }

  async key(): Promise<string> {
    const { SAMPLER_HASH } = await import('./program');
    if (this.adapter === undefined) await this.onDevice(newCancelFlag(), () => Promise.resolve());
    return `gpu (${this.adapter}, shaders ${SAMPLER_HASH})`;
  }

  channel(cancelled: CancelFlag): MessagePort {
    const { port1, port2 } = new MessageChannel();
    const api: ThreadApi = {
      sample: (batch) => this.onDevice(cancelled, (link) => link.sample(batch)),
    };
    connect(portOf(port1), api);
    // The kernel compiles while the thread surveys. A failure comes again with the first batch.
    this.link?.compiled().catch(() => undefined);
    return port2;
  }

  close(): void {
    this.isClosed = true;
    this.link?.holder.closeSampler().catch(() => undefined);
    this.link = undefined;
  }

  private async onDevice<T>(
    cancelled: CancelFlag,
    work: (link: DeviceLink) => Promise<T>,
  ): Promise<T> {
    for (let failures = 0; ;) {
      const link = await this.linked(cancelled);
      try {
        await this.identify(link);
        return await work(link);
      } catch (error) {
        if (this.link === link) this.link = undefined;
        // A page that has closed is no failure of the GPU.
        if (this.isClosed || !this.holders.has(link.holder)) continue;
        if (++failures === MOST_ATTEMPTS) this.events.onFailure(messageOf(error).split('\n')[0]);
        else await delay(PAUSE_MS * failures);
      }
    }
  }

  private async linked(cancelled: CancelFlag): Promise<DeviceLink> {
    for (;;) {
      if (this.isClosed || Atomics.load(cancelled, 0)) throw new Refusal('the bake was cancelled');
      const [holder] = this.holders;
      if (holder && this.link?.holder !== holder) this.link = new DeviceLink(holder);
      if (holder) return this.link!;
      await delay(PAUSE_MS, undefined, { ref: false });
    }
  }

  private async identify(link: DeviceLink): Promise<void> {
    const adapter = await link.adapter;
    if ((this.adapter ??= adapter) === adapter) return;
    if (!this.isClosed) this.events.onOtherAdapter();
    throw new Error('the adapter has changed');
  }
}
