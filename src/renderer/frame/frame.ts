/**
 * Draws a view's frames. A picture that has not changed gathers a few jittered samples, and after
 * that only its outlines are drawn again. While only the camera moves, one graph serves every frame.
 */
import type { FeatureFacts, FeatureName, Quality } from '../../shared/protocol/features';
import { type FrameReading, nodeOf } from '../../shared/protocol/measures';
import type { Size, ViewState } from '../../shared/protocol/messages';
import type { Slice } from '../../shared/protocol/slice';
import { GPUCommandGraph } from '../gpu/graph/command-graph';
import { GraphPool } from '../gpu/graph/pool';
import { cameraOf, type Projection } from './camera';
import type { Scale } from './constants';
import type { Content } from './content';
import type { Moment, Situation } from './feature';
import type { Kit } from './kit';
import { type Meter, Meters } from './measure/meter';
import { type Layout, Passes, type PickRequest } from './passes';
import { qualityFor } from './quality';
import { Targets } from './targets';

const SAMPLES = { hardware: 12, software: 4 };

/** Beside the pose, the parts of a view's state that change its picture, and those that change only its passes. */
const OF_PICTURE = [
  'width',
  'height',
  'debugView',
  'switches',
  'camera',
  'exposure',
  'quality',
  'grid',
  'cull',
  'detail',
  'hiddenGroups',
  'isolated',
  'section',
  'shownTexture',
] as const;
const OF_PASSES = [...OF_PICTURE, 'selected', 'hovered', 'timing', 'slice'] as const;

export interface FrameRequest {
  /** In the picture's format, and of the state's size. Without it nothing is presented. */
  readonly target?: GPUTexture;
  /** Starts the picture again. With `renewed`, its levels owe nothing to earlier frames. */
  readonly restart?: 'held' | 'renewed';
  /** Adds no sample to a picture that has one. */
  readonly reuses?: boolean;
  readonly pick?: PickRequest;
  /** Since the frame before. Default: a sixtieth, so that a burst is the same on any machine. */
  readonly seconds?: number;
}

interface Declared {
  /** All that its passes followed from. */
  readonly causes: readonly unknown[];
  readonly graph: GPUCommandGraph;
  readonly meter: Meter;
  /** Known once it has been encoded. */
  bytes?: FrameReading['bytes'];
}

export function areSame(causes: readonly unknown[], others: readonly unknown[] = []): boolean {
  return causes.every((cause, i) => cause === others[i]);
}

export class Frame {
  /** Counts the pictures begun. An answer about an earlier one is stale. */
  picture = 0;

  private readonly ownQuality: Quality;
  private readonly pool: GraphPool;
  private readonly meters: Meters;
  private readonly passes: Passes;
  private targets: Targets | undefined;
  private declared: Declared | undefined;
  private moment: Moment | undefined;

  /** All that the picture followed from. */
  private causes: readonly unknown[] = [];
  /** Gathered so far. */
  private samples = 0;
  private pyramidDrawn: (Projection & Size) | undefined;
  private uploadsRead = 0;

  /** @param onOutdated The last frame lacked something, and another would be better. */
  constructor(
    private readonly kit: Kit,
    private readonly content: Content,
    onOutdated: () => void,
    scale: Scale = kit.isSoftware ? 'software' : 'hardware',
  ) {
    this.ownQuality = qualityFor(kit.device.adapterInfo);
    this.pool = new GraphPool(kit.device);
    this.meters = new Meters(kit.device);
    this.passes = new Passes(kit, content, scale, () => {
      this.invalidate();
      onOutdated();
    });
  }

  get isInvalid(): boolean {
    return this.causes.length === 0;
  }

  /** Nothing that was drawn holds any longer, as after a change of shaders. */
  invalidate(): void {
    this.causes = [];
    this.passes.features.invalidate();
  }

  setSlice(slice: Slice | null): void {
    this.passes.slice.set(slice);
  }

  /** Whether the last frame was of this picture. */
  shows(state: ViewState): boolean {
    return areSame(this.causesOf(state), this.causes);
  }

  /** All that a window's copy of the picture follows from, beside its samples. */
  causesOfPresenting(state: ViewState): unknown[] {
    return [this, this.picture, this.passes.slice.cause, ...OF_PASSES.map((key) => state[key])];
  }

  /** How many more frames would improve the picture. */
  samplesLeft(state: ViewState): number {
    const most = this.kit.isSoftware ? SAMPLES.software : SAMPLES.hardware;
    const gathers = this.passes.features.runs('temporal', this.situationOf(state));
    const wanted = gathers && !state.shownTexture ? most : 1;
    return wanted - (this.shows(state) ? this.samples : 0);
  }

  /** Whether another frame would finish the same samples otherwise. */
  get isUnsettled(): boolean {
    return this.passes.features.areUnsettled;
  }

  featureFacts(name: FeatureName, state: ViewState): FeatureFacts {
    return this.passes.features.factsOf(name, this.situationOf(state));
  }

  /** Submits at once. It resolves when the GPU has finished, and rejects if the device is lost. */
  draw(state: ViewState, request: FrameRequest): Promise<FrameReading> {
    const { device } = this.kit;
    const start = performance.now();
    const layout = this.advance(state, request);
    const kept = this.graphFor(state, layout);
    const { graph, meter } = kept;
    const declared = performance.now();
    const encoder = device.createCommandEncoder();
    const [{ dropped, uploadedBytes }, pending] = meter.encode(graph, encoder);
    const commands = encoder.finish();
    const encoded = performance.now();
    device.queue.submit([commands]);
    const arrived = pending.arrived();
    const bytes = (kept.bytes ??= this.bytes);
    const uploads = uploadedBytes + this.content.uploadedBytes - this.uploadsRead;
    this.uploadsRead = this.content.uploadedBytes;
    const submitted = performance.now();

    return arrived.then(() => {
      const waited = performance.now();
      const { passes, overflowed } = pending.finish();
      const cpu = {
        declare: declared - start,
        encode: encoded - declared,
        submit: submitted - encoded,
        read: performance.now() - waited,
      };
      return {
        get passes() {
          return passes();
        },
        shaded: layout.addsSample,
        get drewShadow() {
          return passes().some((pass) => nodeOf(pass) === 'shadow');
        },
        dropped,
        uploadedBytes: uploads,
        bytes,
        cpu,
        overflowed,
        waitMs: waited - submitted,
      };
    });
  }

  /** Submits all of a picture's samples at once, so that no other frame comes between them. */
  drawSettled(state: ViewState, target: GPUTexture): Promise<FrameReading>[] {
    const frames = [this.draw(state, { restart: 'renewed' })];
    while (this.samplesLeft(state) > 1) frames.push(this.draw(state, {}));
    return [...frames, this.draw(state, { target })];
  }

  destroy(): void {
    for (const part of [this.pool, this.meters, this.passes, this.targets]) part?.destroy();
  }

  private get bytes(): FrameReading['bytes'] {
    const { geometries, records } = this.content;
    const { placements, features, clusters } = this.passes;
    return {
      meshes: geometries.bytes,
      scene: records.scene.stats.outputByteLength + placements.buffer.size,
      targets: this.targets!.bytes + features.bytes + clusters.buffer.size,
      transient: this.pool.bytes,
    };
  }

  private situationOf(state: ViewState): Situation {
    const quality = state.quality === 'auto' ? this.ownQuality : state.quality;
    return { state, content: this.content, quality };
  }

  private causesOf(state: ViewState): unknown[] {
    return [this.content.version, state.pose, ...OF_PICTURE.map((key) => state[key])];
  }

  /** Takes the picture one frame on, and gives what that frame must do. */
  private advance(
    state: ViewState,
    { target, restart, reuses, pick, seconds = 1 / 60 }: FrameRequest,
  ): Layout {
    const [{ features }, situation] = [this.passes, this.situationOf(state)];
    features.follow(situation);
    const isSame = this.shows(state);
    const targets = this.targetsFor(state, isSame && this.samplesLeft(state) <= 1);
    if (!isSame) this.picture++;
    if (restart || state.shownTexture || !isSame) this.samples = 0;
    // Only the temporal resolve keeps the light, which a picture is finished from.
    if (features.areUnsettled && !features.has('temporal')) this.samples = 0;
    this.causes = this.causesOf(state);
    const addsSample = this.samples === 0 || (!reuses && this.samplesLeft(state) > 0);
    const sample = addsSample ? this.samples++ : this.samples - 1;

    const camera = cameraOf(state, sample, this.content.extent.box);
    const { width, height, cull, detail, section } = state;
    const viewpoint = { width, height, cull, detail, section, eyes: restart ?? 'held', ...camera };
    this.moment = {
      ...situation,
      targets,
      seconds,
      camera,
      viewpoint,
      rendered: { width, height },
      sample,
      addsSample,
      pyramid: this.pyramidDrawn,
      target,
    };
    if (addsSample) this.pyramidDrawn = cull === 'occlusion' ? viewpoint : undefined;
    return {
      targets,
      addsSample,
      develops: addsSample || features.areUnsettled,
      presents: target !== undefined,
      pick,
    };
  }

  private graphFor(state: ViewState, layout: Layout): Declared {
    const causes = [
      ...(Object.values(layout) as unknown[]),
      ...OF_PASSES.map((key) => state[key]),
      ...this.passes.features.prepare(this.moment!),
      this.content.version,
      this.passes.cull.sizes,
      this.passes.slice.cause,
      state.shownTexture && state.pose,
    ];
    if (
      this.declared &&
      causes.length === this.declared.causes.length &&
      areSame(causes, this.declared.causes)
    )
      return this.declared;
    this.declared = undefined;
    const [graph, meter] = [
      new GPUCommandGraph(this.kit.device, this.pool),
      this.meters.begin(state.timing),
    ];
    this.passes.declare(graph, meter, layout, () => this.moment!);
    return (this.declared = { causes, graph, meter });
  }

  /** Larger targets are kept while the size may be changing, and given up when the picture rests. */
  private targetsFor(state: ViewState, rests: boolean): Targets {
    const old = this.targets;
    if (old?.holds(state) && !(rests && old.isLargerThanNeeded(state))) return old;
    old?.destroy();
    this.pool.destroy();
    this.pyramidDrawn = undefined;
    this.samples = 0;
    return (this.targets = new Targets(this.kit.device, state, rests ? undefined : old));
  }
}
