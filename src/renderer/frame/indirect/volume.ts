/** The probes on the GPU, and the passes that trace them:  jobs ─► cast ─► fold,  once for each wave. */
import { perAxis, subtract, type Vector } from '../../../shared/geometry/vector';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { bytesOfTexture } from '../../gpu/graph/handles';
import { LAMP_CHANNELS } from '../constants';
import type { WorldStage } from '../feature';
import type { Kit, Named } from '../kit';
import { PROBES } from './constants';
import { Schedule, type Wave } from './schedule';
import { type Fineness, positionOf, slotsOf, type Window, wrapOf } from './windows';

const { PROBE_NODES, PROBES_ACROSS, MOST_JOBS, MAP_SIDE, AIMED_RAYS, PROBE_LEVELS } = PROBES;

export const MOST_WAVES = 4;

/** The jobs in a workgroup of `cast.wgsl`. */
const CAST_TOGETHER = 2;

export class Volume {
  readonly schedule: Schedule;
  windows: readonly Window[] = [];
  /** Counts up. */
  rays = 0;

  private readonly buffers: Readonly<Record<'probes' | 'notes' | 'probeSums', GPUBuffer>>;
  private readonly light: GPUTexture;
  /** Of the frame that is being drawn, and by their numbers of those that have not come back. */
  private waves: readonly Wave[] = [];
  private readonly inFlight = new Map<number, readonly Wave[]>();
  private frame = 0;

  constructor(
    private readonly kit: Kit,
    readonly fineness: Fineness,
    private readonly onReport: () => void,
  ) {
    const { device, structs } = kit;
    const slots = slotsOf(fineness);
    const buffer = (label: string, struct: string, each = 1): GPUBuffer =>
      device.createBuffer({
        label,
        size: slots * each * structs.sizeOf(struct),
        usage: GPUBufferUsage.STORAGE,
      });
    this.buffers = {
      probes: buffer('probes', 'Probe'),
      notes: buffer('probe notes', 'Notes'),
      probeSums: buffer('probe sums', 'Sums', PROBE_NODES ** 2 + 1),
    };
    this.light = device.createTexture({
      label: 'probe light',
      size: [2 * PROBE_NODES * PROBES_ACROSS, PROBE_NODES * Math.ceil(slots / PROBES_ACROSS)],
      format: 'rgba16float',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.STORAGE_BINDING,
    });
    this.schedule = new Schedule(slots);
  }

  get bytes(): number {
    return Object.values(this.buffers).reduce(
      (sum, { size }) => sum + size,
      bytesOfTexture(this.light),
    );
  }

  /** Its passes' positions are relative to this, and so owe nothing to the camera. */
  get origin(): Vector {
    return positionOf(this.windows[0], this.windows[0].first);
  }

  moveTo(windows: readonly Window[], eye: Vector): void {
    this.windows = windows;
    this.schedule.follow(windows, eye);
  }

  /** For the next frame. Gives the number of its waves. */
  plan(jobs: number, isSeen: boolean): number {
    this.waves = this.schedule.take(jobs, MOST_WAVES, isSeen);
    if (this.waves.length > 0) this.inFlight.set(++this.frame, this.waves);
    this.rays += this.raysOf(this.waves);
    return this.waves.length;
  }

  /** What a gather binds. */
  importToGraph(graph: GPUCommandGraph, origin: () => Vector): Named {
    const levels = (): object[] =>
      this.windows.map((window) => ({
        ...window,
        corner: subtract(positionOf(window, window.first), origin()),
        wrap: perAxis((i) => wrapOf(window.first[i], window.room[i])),
      }));
    return {
      probeLevels: this.kit.list(graph, 'ProbeLevel', PROBE_LEVELS, levels),
      probes: graph.importBuffer(this.buffers.probes),
      probeLight: graph.importTexture(this.light),
      probeSampler: this.kit.smoothSampler,
    };
  }

  /** @param tracing From `origin`. */
  addWaves(stage: WorldStage, tracing: Named, hasGlows: boolean): void {
    if (this.waves.length === 0) return;
    const [{ kit, buffers, fineness }, { graph }] = [this, stage];
    const findingsEach = Math.max(fineness.rays + AIMED_RAYS, MAP_SIDE ** 2) + LAMP_CHANNELS;
    const findings = graph.createBuffer(
      'findings',
      MOST_JOBS * findingsEach * kit.structs.sizeOf('Finding'),
      GPUBufferUsage.STORAGE,
    );
    const forLight = fineness.rays + (hasGlows ? AIMED_RAYS : 0);
    const own = this.importToGraph(graph, () => this.origin);
    const notes = graph.importBuffer(buffers.notes);
    const named = {
      ...{ ...stage.named, ...tracing, ...own, PROBE_RAYS: fineness.rays, OF_USE: fineness.ofUse },
      ...{ notes, notesOut: notes, findings, findingsOut: findings },
      ...{ probesOut: own.probes, probeLightOut: own.probeLight },
      probeSums: graph.importBuffer(buffers.probeSums),
      news: this.newsFor(stage),
    };
    const addWave = (i: number): void => {
      const wave = (): Wave => this.waves[i];
      const bound = {
        ...named,
        jobs: graph.upload('jobs', {
          byteLength: 16 * MOST_JOBS,
          bytes: () => this.schedule.wordsOf(wave()),
        }),
        wave: kit.uniform(graph, 'Wave', () => ({
          jobs: wave().length,
          rays: forLight,
          findingsEach,
          first: this.waves.slice(0, i).reduce((sum, { length }) => sum + length, 0),
        })),
      };
      const add = (step: string, workgroups: () => [number, number?]): void =>
        kit.compute(graph, `view/indirect/${step}`, `indirect/${step}.wgsl`, [
          {
            named: bound,
            get workgroups() {
              return workgroups();
            },
          },
        ]);
      add('cast', () => [forLight / AIMED_RAYS, Math.ceil(wave().length / CAST_TOGETHER)]);
      add('fold', () => [wave().length]);
    };
    // One graph serves however many waves a frame has.
    for (let i = 0; i < MOST_WAVES; i++)
      graph.unless(
        () => i >= this.waves.length,
        () => addWave(i),
      );
  }

  destroy(): void {
    for (const part of [...Object.values(this.buffers), this.light]) part.destroy();
  }

  /** From probes: not those to lights, nor the aimed ones. */
  private raysOf(waves: readonly Wave[]): number {
    const raysIn = (step: number): number =>
      step < PROBES.PROBE_STEP_LIGHT ? MAP_SIDE ** 2 : this.fineness.rays;
    return waves.flat().reduce((sum, { step }) => sum + raysIn(step), 0);
  }

  /** The shaders' `News`, which goes to the schedule when it has come back. */
  private newsFor({ graph, meter }: WorldStage): Named[string] {
    const words = new Uint32Array(1 + (MOST_WAVES * MOST_JOBS) / 32);
    const news = graph.upload(
      'news',
      { byteLength: words.byteLength, bytes: () => words.with(0, this.frame) },
      GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
    );
    meter.read(news, {
      take: (bytes) => {
        const read = new Uint32Array(bytes);
        this.schedule.report(this.inFlight.get(read[0]) ?? [], read.subarray(1));
        this.inFlight.delete(read[0]);
        this.onReport();
      },
    });
    return news;
  }
}
