/**
 * Draws a view's frames. A picture that has not changed gathers a window of jittered samples, and after
 * that only its outlines are drawn again. While only the camera and the poses move, one graph serves every frame.
 */
import { areSame } from '../../shared/causes';
import type { Evidence } from '../../shared/protocol/diagnostics';
import type {
  FeatureFacts,
  FeatureName,
  Quality,
  QualityFacts,
} from '../../shared/protocol/features';
import type { ProbeInquiry, ProbeReport } from '../../shared/protocol/indirect';
import type { FrameReading } from '../../shared/protocol/measures';
import type { Size, ViewState } from '../../shared/protocol/messages';
import type { Slice } from '../../shared/protocol/slice';
import { GPUCommandGraph } from '../gpu/graph/command-graph';
import { GraphPool } from '../gpu/graph/pool';
import { type Projection } from './camera';
import type { Content } from './content';
import { FaceFeed } from './faces/feed';
import type { Effort, Moment, Situation } from './feature';
import {
  type FrameOptions,
  type FrameRequest,
  OF_DEVELOPING,
  OF_PASSES,
  subjectOf,
} from './frame-terms';
import type { Haste } from './haste';
import { Indirect } from './indirect/indirect';
import type { Kit } from './kit';
import { type Meter, Meters } from './measure/meter';
import { submit } from './measure/submission';
import { type Layout, Passes } from './passes';
import { Progress } from './progress';
import { adapterOf } from './quality';
import type { Loans } from './running-features';
import { scaledSize, scaleOf } from './sampling';
import { samplesOf, type Sight, sightOf, wishOf } from './sample-terms';
import { NO_MOVES } from './scene/moves';
import { RunningShadows } from './shadow/running-shadows';
import { Targets } from './targets';
import { WorldWork } from './world-work';

interface Declared {
  /** All that its passes followed from. */
  readonly causes: readonly unknown[];
  readonly graph: GPUCommandGraph;
  readonly meter: Meter;
  /** Known once it has been encoded. */
  bytes?: FrameReading['bytes'];
}

export class Frame {
  readonly faces = new FaceFeed();

  private readonly adapter: ReturnType<typeof adapterOf>;
  private readonly progress: Progress;
  private readonly pool: GraphPool;
  private readonly meters: Meters;
  private readonly passes: Passes;
  private readonly worldWork: WorldWork;
  private targets: Targets | undefined;
  private declared: Declared | undefined;
  private moment: Moment | undefined;

  /** What the developed picture followed from beside its samples. Missing if it is older than those. */
  private developed: readonly unknown[] | undefined;
  private pyramidDrawn: (Projection & Size) | undefined;
  private uploadsRead = 0;

  constructor(
    private readonly kit: Kit,
    private readonly content: Content,
    private readonly options: FrameOptions,
  ) {
    const { onOutdated, onNews, scale = kit.isSoftware ? 'software' : 'hardware' } = options;
    this.adapter = adapterOf(kit.device.adapterInfo);
    this.progress = new Progress(content);
    this.pool = new GraphPool(kit.device);
    this.meters = new Meters(kit.device);
    this.passes = new Passes(kit, content, scale, {
      faces: this.faces,
      onOutdated: () => {
        this.invalidate();
        onOutdated?.();
      },
      onNews: () => onNews?.(),
    });
    this.worldWork = new WorldWork(kit, this.passes, this.meters);
  }

  /** Counts the pictures begun. An answer about an earlier one is stale. */
  get picture(): number {
    return this.progress.picture;
  }

  get isInvalid(): boolean {
    return this.progress.isForgotten;
  }

  /** Nothing that was drawn holds any longer, as after a change of shaders. */
  invalidate(): void {
    this.progress.forget();
    this.passes.features.invalidate();
  }

  /** The camera has jumped, however short the way. */
  cut(): void {
    this.progress.cut();
  }

  /** A picture within this one has changed. */
  touch(): void {
    this.progress.touch();
  }

  runs(name: FeatureName, state: ViewState): boolean {
    return this.passes.features.runs(name, this.situationOf(state));
  }

  /** Its sky and its probes, for other views of the same world. */
  lend(state: ViewState): Loans {
    return this.passes.features.lend(this.situationOf(state));
  }

  /** Without loans it has its own again. */
  borrow(loans: Loans | undefined): void {
    this.passes.features.loans = loans;
  }

  trade(other: Frame, name: FeatureName): void {
    this.passes.features.trade(other.passes.features, name);
  }

  /** Differs whenever the light that it lends might. */
  get lightEdition(): number {
    const indirect = this.passes.features.get('indirect');
    return indirect instanceof Indirect ? indirect.raysCast : 0;
  }

  /** In metres, if it has a far cascade. */
  get farShadowsStart(): number | undefined {
    const shadows = this.passes.features.get('shadows');
    return shadows instanceof RunningShadows ? shadows.far?.start : undefined;
  }

  /** Of GPU memory, without its world's. */
  get ownBytes(): number {
    const { targets = 0, transient = 0 } = this.declared?.bytes ?? {};
    return targets + transient;
  }

  get slice(): Slice | null {
    return this.passes.slice.cause;
  }

  setSlice(slice: Slice | null): void {
    this.passes.slice.set(slice);
  }

  get evidence(): Evidence | null {
    return this.passes.overlay.cause;
  }

  setEvidence(evidence: Evidence | null): void {
    this.passes.overlay.set(evidence);
  }

  /** Whether the last frame was of this picture. */
  shows(state: ViewState): boolean {
    return this.progress.shows(subjectOf(state));
  }

  /** Whether the world or the camera has changed since the last frame, if there was one. */
  isBehind({ pose }: ViewState): boolean {
    return this.progress.isBehind(pose);
  }

  /** All that a window's copy of the picture follows from, beside its samples. */
  causesOfPresenting(state: ViewState): unknown[] {
    return [this, this.picture, this.slice, this.evidence, ...OF_PASSES.map((key) => state[key])];
  }

  /** How many more frames would improve the picture. */
  samplesLeft(state: ViewState): number {
    return this.progress.samplesLeft(
      subjectOf(state),
      samplesOf(this.passes.features, this.situationOf(state)),
    );
  }

  /** Whether another frame would bring other light, or finish the same samples otherwise. */
  get isUnsettled(): boolean {
    return this.passes.features.areUnsettled || this.passes.features.areTracing;
  }

  get isTracing(): boolean {
    return this.passes.features.areTracing;
  }

  /** @param isExact Whether the light must owe nothing to earlier frames. */
  async settleLight(state: ViewState, isExact: boolean): Promise<void> {
    if (!(await this.worldWork.settle(this.situationOf(state), isExact))) return;
    this.progress.forget();
    this.options.onNews?.();
  }

  inspectProbes(state: ViewState, inquiry: ProbeInquiry): Promise<ProbeReport> {
    return this.worldWork.inspect(this.situationOf(state), inquiry);
  }

  situationOf(state: ViewState, haste?: Haste): Situation {
    const quality: Quality = state.quality === 'auto' ? this.adapter.quality : state.quality;
    const situation = { state, content: this.content, quality };
    if (!haste?.drafts) return situation;
    const size = scaledSize(state, Math.min(haste.scale, scaleOf(situation)));
    return { ...situation, state: { ...state, ...size }, isDraft: true };
  }

  featureFacts(name: FeatureName, state: ViewState): FeatureFacts {
    return this.passes.features.factsOf(name, this.situationOf(state));
  }

  /** @param haste What a window's changing frames get. */
  qualityFacts(state: ViewState, haste: Haste | undefined): QualityFacts {
    const situation = this.situationOf(state);
    const scale = scaleOf(situation);
    return {
      quality: situation.quality,
      adapter: this.adapter.kind,
      scale,
      rendered: scaledSize(state, scale),
      samples: samplesOf(this.passes.features, situation),
      movingScale: Math.min(scale, haste?.scale ?? 1),
    };
  }

  /** Submits at once. It resolves when the GPU has finished, and rejects if the device is lost. */
  draw(state: ViewState, request: FrameRequest): Promise<FrameReading> {
    const start = performance.now();
    const layout = this.advance(state, request);
    const kept = this.graphFor(layout);
    return submit(kept.graph, kept.meter, start, () => {
      // A world's uploads are counted by the frame that presents it.
      const uploadedBytes = this.options.output ? 0 : this.content.uploadedBytes - this.uploadsRead;
      this.uploadsRead = this.content.uploadedBytes;
      return { shaded: layout.addsSample, bytes: (kept.bytes ??= this.bytes), uploadedBytes };
    });
  }

  /**
   * Submits all of a picture's samples at once, so that no other frame comes between them. A centred
   * picture is only ever drawn in this way, so one that is there already will do.
   */
  drawSettled(state: ViewState, last: FrameRequest): Promise<FrameReading>[] {
    const { isCentred } = last;
    if (isCentred && this.progress.shows(subjectOf(state, true))) return [this.draw(state, last)];
    const length = samplesOf(this.passes.features, this.situationOf(state));
    return Array.from({ length }, (_, i) =>
      this.draw(state, {
        ...(i === length - 1 ? last : { isCentred }),
        isStill: true,
        restart: i === 0 ? 'renewed' : undefined,
      }),
    );
  }

  destroy(): void {
    for (const part of [this.pool, this.meters, this.passes, this.worldWork, this.targets])
      part?.destroy();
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

  /** Takes the picture one frame on, and gives what that frame must do. */
  private advance(state: ViewState, given: FrameRequest): Layout {
    const [{ features }, situation] = [this.passes, this.situationOf(state, given.haste)];
    features.follow(situation);
    const effort = this.effortOf(state, given);
    const relights = effort === 'resting' && features.areTracing;
    const request: FrameRequest = relights ? { ...given, restart: 'held' } : given;
    const { target, restart, isCentred, pick, seconds = 1 / 60 } = request;
    const rests = restart === 'renewed' || (this.shows(state) && this.samplesLeft(state) <= 1);
    const targets = this.targetsFor(state, rests);
    const developing = OF_DEVELOPING.map((key) => state[key]);
    const isStale = features.areUnsettled || !areSame(developing, this.developed);
    const needsLight = (isStale && target !== undefined) || pick?.takeNits !== undefined;
    const wish = wishOf(features, situation, request, needsLight);
    const step = this.progress.advance(subjectOf(state, isCentred), wish);

    const addsSample = step.kind !== 'rests';
    if (addsSample && !this.options.isPassing) this.content.posing.noteDrawn();
    const develops = target !== undefined && (addsSample || isStale);
    if (addsSample || develops) this.developed = develops ? developing : undefined;
    this.moment = {
      ...situation,
      // A frame with no sample goes by the surfaces of the last one.
      ...(addsSample ? sightOf(situation, step, request) : this.lastSight),
      effort: effort === 'resting' && !relights ? 'none' : effort,
      targets,
      seconds,
      step,
      sample: step.sample,
      addsSample,
      goesOn: !this.options.isPassing,
      pyramid: this.pyramidDrawn,
      target,
      ratedAt: request.ratedAt,
    };
    if (addsSample)
      this.pyramidDrawn = state.cull === 'occlusion' ? this.moment.viewpoint : undefined;
    // A small picture seldom has a tie, and on a software GPU the second raster is dear.
    const isThrifty = this.kit.isSoftware && situation.quality === 'low';
    const breaksTies = request.isStill === true && !isThrifty;
    const [presents, { output = 'picture' }] = [target !== undefined, this.options];
    return { targets, addsSample, develops, presents, output, breaksTies, pick };
  }

  private effortOf(state: ViewState, { isStill, reuses, restart }: FrameRequest): Effort {
    if (isStill || reuses) return 'none';
    return this.shows(state) && !restart ? 'resting' : 'changing';
  }

  private get lastSight(): Sight {
    const { camera, viewpoint, rendered } = this.moment!;
    return { camera, viewpoint: { ...viewpoint, eyes: 'held' }, rendered };
  }

  private graphFor(layout: Layout): Declared {
    const { state, rendered, isDraft, step } = this.moment!;
    const causes = [
      ...(Object.values(layout) as unknown[]),
      ...OF_PASSES.map((key) => state[key]),
      rendered.width,
      rendered.height,
      isDraft && this.moment!.target?.width,
      isDraft && this.moment!.target?.height,
      step.motion?.moves ?? NO_MOVES,
      ...this.passes.features.prepare(this.moment!),
      this.content.version,
      this.content.extent.box,
      ...this.content.posing.causesIn(state),
      this.passes.cull.sizes,
      this.slice,
      this.evidence,
      state.shownTexture && state.pose,
    ];
    if (this.declared && areSame(causes, this.declared.causes)) return this.declared;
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
    this.progress.forget();
    return (this.targets = new Targets(this.kit.device, state, rests ? undefined : old));
  }
}
