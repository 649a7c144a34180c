/** Brings a frame's counts, answers and timestamps back from the GPU, without ever waiting for it. */
import type { Counters, PassReading } from '../../../shared/protocol/measures';
import type { GPUCommandGraph, GraphReport, Stamps } from '../../gpu/graph/command-graph';
import type { BufferHandle, TextureHandle } from '../../gpu/graph/handles';
import type { PassWork } from '../../gpu/graph/recorder';

const MOST_TIMED_PASSES = 128;
const STAMP_BYTES = 2 * 8 * MOST_TIMED_PASSES;

/** The timestamps come first, and then what was asked for. */
const STAGING_BYTES = 8192;

/** A buffer, or one texel of 16 bytes. */
type Source =
  BufferHandle | { readonly texture: TextureHandle; readonly texel: readonly [number, number] };

/** What outlives a frame: the staging buffers that are not in flight, and the timestamps' query set. */
export class Meters {
  private readonly idle: GPUBuffer[] = [];
  private clock: { queries: GPUQuerySet; resolved: GPUBuffer } | undefined;

  constructor(private readonly device: GPUDevice) {}

  begin(timing: boolean): Meter {
    const { device } = this;
    const { MAP_READ, COPY_DST, COPY_SRC, QUERY_RESOLVE } = GPUBufferUsage;
    const isTimed = timing && device.features.has('timestamp-query');
    if (isTimed) {
      this.clock ??= {
        queries: device.createQuerySet({ type: 'timestamp', count: 2 * MOST_TIMED_PASSES }),
        resolved: device.createBuffer({
          label: 'timestamps',
          size: STAMP_BYTES,
          usage: QUERY_RESOLVE | COPY_SRC,
        }),
      };
    }
    const staging =
      this.idle.pop() ??
      device.createBuffer({ label: 'readings', size: STAGING_BYTES, usage: MAP_READ | COPY_DST });
    return new Meter(staging, isTimed ? this.clock : undefined, () => this.idle.push(staging));
  }

  destroy(): void {
    for (const buffer of this.idle.splice(0)) buffer.destroy();
    this.clock?.queries.destroy();
    this.clock?.resolved.destroy();
    this.clock = undefined;
  }
}

/** One frame's. */
export class Meter {
  /** Set by whoever finds that a list was too short. */
  overflowed = false;

  private readonly requests: {
    source: Source;
    at: number;
    size: number;
    take: (bytes: ArrayBuffer) => void;
  }[] = [];
  private readonly counted = new Map<string, Counters>();
  private end = STAMP_BYTES;

  constructor(
    private readonly staging: GPUBuffer,
    private readonly clock: { queries: GPUQuerySet; resolved: GPUBuffer } | undefined,
    private readonly onDone: () => void,
  ) {}

  /** `take` gets the source's bytes as the frame left them, once that has been drawn. */
  read(source: Source, take: (bytes: ArrayBuffer) => void): void {
    const size = 'texel' in source ? 16 : source.size;
    this.requests.push({ source, at: this.end, size, take });
    this.end += 16 * Math.ceil(size / 16);
  }

  /** What the GPU itself counted, for the first pass with this label. */
  count(label: string, counters: Counters): void {
    this.counted.set(label, counters);
  }

  /** Adds the last pass, and encodes the graph. */
  encode(graph: GPUCommandGraph, encoder: GPUCommandEncoder): GraphReport {
    const { requests, staging, clock } = this;
    graph.addCopyPass({
      label: 'view/readings',
      reads: requests.map(({ source }) => ('texel' in source ? source.texture : source)),
      writes: [graph.importBuffer(staging)],
      record(recorder) {
        for (const { source, at, size } of requests) {
          if ('texel' in source) {
            const from = { texture: recorder.texture(source.texture), origin: [...source.texel] };
            encoder.copyTextureToBuffer(from, { buffer: staging, offset: at }, [1, 1]);
          } else encoder.copyBufferToBuffer(recorder.buffer(source), 0, staging, at, size);
        }
      },
    });
    const stamps: Stamps = (pass) =>
      clock && pass < MOST_TIMED_PASSES
        ? {
            querySet: clock.queries,
            beginningOfPassWriteIndex: 2 * pass,
            endOfPassWriteIndex: 2 * pass + 1,
          }
        : undefined;
    const report = graph.encode(encoder, stamps);
    if (clock) {
      const count = 2 * Math.min(report.passes.length, MOST_TIMED_PASSES);
      encoder.resolveQuerySet(clock.queries, 0, count, clock.resolved, 0);
      encoder.copyBufferToBuffer(clock.resolved, 0, staging, 0, 8 * count);
    }
    return report;
  }

  /** After the frame has been submitted. It rejects if the device is lost. */
  async finish(passes: readonly PassWork[]): Promise<PassReading[]> {
    await this.staging.mapAsync(GPUMapMode.READ);
    const bytes = this.staging.getMappedRange().slice(0, this.end);
    this.staging.unmap();
    this.onDone();
    for (const { at, size, take } of this.requests) take(bytes.slice(at, at + size));

    const stamps = new BigUint64Array(bytes, 0, STAMP_BYTES / 8);
    const first = stamps[2 * passes.findIndex(({ kind }) => kind !== 'copy')];
    return passes.map(({ label, kind, textures, ...recorded }, i) => {
      const own = Object.fromEntries(Object.entries(recorded).filter(([, count]) => count > 0));
      const counters = { ...own, ...this.counted.get(label) };
      this.counted.delete(label);
      const reading = { label, counters, textures: [...new Set(textures)] };
      if (!this.clock || kind === 'copy' || i >= MOST_TIMED_PASSES) return reading;
      return {
        ...reading,
        span: [Number(stamps[2 * i] - first) / 1e6, Number(stamps[2 * i + 1] - first) / 1e6],
      };
    });
  }
}
