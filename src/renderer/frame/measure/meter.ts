/** Brings a frame's counts, answers and timestamps back from the GPU, without ever waiting for it. */
import type { Counters } from '../../../shared/protocol/measures';
import type { GPUCommandGraph, GraphReport, Stamps } from '../../gpu/graph/command-graph';
import type { BufferHandle, TextureHandle } from '../../gpu/graph/handles';
import type { PassWork } from '../../gpu/graph/recorder';
import { Tallies } from './tallies';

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
  /** Since the last `destroy`. One that comes back from before that is not kept. */
  private readonly lent = new Set<GPUBuffer>();
  private clock: { queries: GPUQuerySet; resolved: GPUBuffer } | undefined;

  constructor(private readonly device: GPUDevice) {}

  begin(timing: boolean): Meter {
    const { device } = this;
    const { COPY_SRC, QUERY_RESOLVE } = GPUBufferUsage;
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
    return new Meter(isTimed ? this.clock : undefined, this);
  }

  borrow(): GPUBuffer {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const staging =
      this.idle.pop() ??
      this.device.createBuffer({ label: 'readings', size: STAGING_BYTES, usage });
    this.lent.add(staging);
    return staging;
  }

  giveBack(staging: GPUBuffer): void {
    if (this.lent.delete(staging)) this.idle.push(staging);
    else staging.destroy();
  }

  destroy(): void {
    for (const buffer of this.idle.splice(0)) buffer.destroy();
    this.lent.clear();
    this.clock?.queries.destroy();
    this.clock?.resolved.destroy();
    this.clock = undefined;
  }
}

/** One frame's readings, once it has been submitted. */
export interface Pending {
  /** It rejects if the device is lost. */
  arrived(): Promise<unknown>;
  /** After they have arrived. */
  finish(): { tallies: Tallies; overflowed: boolean };
}

/** Each gets the source's bytes as the frame left them. */
export interface Reader {
  /** As soon as the frame has been drawn. */
  readonly take?: (bytes: ArrayBuffer) => void;
  /** What the GPU itself counted, by the label of a pass. */
  readonly counts?: (bytes: ArrayBuffer) => Readonly<Record<string, Counters>>;
}

/** One graph's. */
export class Meter {
  /** Set by whoever reads that a list was too short. */
  overflowed = false;

  private readonly requests: (Reader & { source: Source; at: number; size: number })[] = [];
  private end: number;
  /** Of the frame that is being encoded. */
  private staging: GPUBuffer | undefined;

  constructor(
    private readonly clock: { queries: GPUQuerySet; resolved: GPUBuffer } | undefined,
    private readonly meters: Meters,
  ) {
    this.end = clock ? STAMP_BYTES : 0;
  }

  read(source: Source, reader: Reader): void {
    const size = 'texel' in source ? 16 : source.size;
    this.requests.push({ source, at: this.end, size, ...reader });
    this.end += 16 * Math.ceil(size / 16);
  }

  /** Adds the last pass, after all that is to be read. */
  addToGraph(graph: GPUCommandGraph, label = 'view/readings'): void {
    const { requests, meters } = this;
    // Each frame copies to a staging buffer of its own, and any of them can stand for that.
    const any = meters.borrow();
    meters.giveBack(any);
    graph.addCopyPass({
      label,
      reads: requests.map(({ source }) => ('texel' in source ? source.texture : source)),
      writes: [graph.importBuffer(any)],
      record: (recorder) => {
        const [{ encoder }, buffer] = [recorder, this.staging!];
        for (const { source, at, size } of requests) {
          if ('texel' in source) {
            const from = { texture: recorder.texture(source.texture), origin: [...source.texel] };
            encoder.copyTextureToBuffer(from, { buffer, offset: at }, [1, 1]);
          } else encoder.copyBufferToBuffer(recorder.buffer(source), 0, buffer, at, size);
        }
      },
    });
  }

  encode(graph: GPUCommandGraph, encoder: GPUCommandEncoder): [GraphReport, Pending] {
    const { clock } = this;
    const staging = (this.staging = this.meters.borrow());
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
    const arrived = (): Promise<unknown> => staging.mapAsync(GPUMapMode.READ, 0, this.end);
    return [report, { arrived, finish: () => this.finish(staging, report.passes) }];
  }

  private finish(staging: GPUBuffer, work: readonly PassWork[]): ReturnType<Pending['finish']> {
    const bytes = staging.getMappedRange(0, this.end).slice(0);
    staging.unmap();
    this.meters.giveBack(staging);
    this.overflowed = false;
    for (const { at, size, take } of this.requests) take?.(bytes.slice(at, at + size));
    const counted = this.requests.flatMap(({ at, size, counts }) =>
      Object.entries(counts?.(bytes.slice(at, at + size)) ?? {}),
    );
    const timed = Math.min(work.length, MOST_TIMED_PASSES);
    const stamps = this.clock && new BigUint64Array(bytes.slice(0, 2 * 8 * timed));
    return { tallies: new Tallies(work, counted, stamps), overflowed: this.overflowed };
  }
}
