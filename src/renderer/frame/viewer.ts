import { areSame } from '../../shared/causes';
import { sameJson } from '../../shared/document/json';
import type { Camera } from '../../shared/document/views/camera';
import type { Pose } from '../../shared/geometry/pose';
import type { EvidenceCapture } from '../../shared/protocol/diagnostics';
import type { FeatureFacts, FeatureName, QualityFacts } from '../../shared/protocol/features';
import type { ProbeInquiry, ProbeReport } from '../../shared/protocol/indirect';
import type { FrameReading, Hit, RecordFacts, SceneFacts } from '../../shared/protocol/measures';
import type { Picture, Probe, Size, Sketch, ViewApi } from '../../shared/protocol/messages';
import type { SliceFacts } from '../../shared/protocol/slice';
import type { PaneFacts, PanePointer, ViewsFacts } from '../../shared/protocol/views';
import { Refusal } from '../../shared/refusal';
import { HOME } from '../../shared/views/faces';
import { FIRST_STATE } from './first-state';
import { FrameClock } from './frame-clock';
import { KeptView } from './kept-view';
import type { Renderer } from './renderer';
import { thumbnailOf } from './thumbnail';
import type { Struck } from './views/picking';

export type { ViewerOptions } from './kept-view';

/** What another frame would do for a window: show a change, go on between two ticks, or improve the same picture. */
export type FrameNeed = 'change' | 'motion' | 'refinement' | 'nothing';

/** One view of the host's world: its pictures, and the answers about them. It is the same in a window and without. */
export class Viewer extends KeptView implements ViewApi {
  /** Of the last frame that `draw` made. A pick or a capture takes the picture on without it. */
  private presentedFrame: { causes: unknown[]; isRefined: boolean } | undefined;
  private readonly clock = new FrameClock();

  /** Whether another frame would differ from the last one. */
  get isRestless(): boolean {
    const { renderer, current } = this;
    return (
      renderer !== undefined &&
      (!current.cadence || !renderer.views.shows(current) || renderer.views.isRestless)
    );
  }

  get need(): FrameNeed {
    const { renderer, current, presentedFrame } = this;
    if (!renderer) return 'nothing';
    const isShown =
      renderer.views.shows(current) &&
      areSame(renderer.views.causesOfPresenting(current), presentedFrame?.causes);
    if (!isShown) return 'change';
    if (this.playhead.isBehind(current.preview))
      return this.playhead.isGliding ? 'motion' : 'change';
    if (renderer.views.isMoving(current)) return 'motion';
    return this.isRestless || !presentedFrame!.isRefined ? 'refinement' : 'nothing';
  }

  async presented(): Promise<void> {
    await Promise.all([this.slices.settled(), this.diagnoses.renew()]);
    await this.options.presented?.();
  }

  async capture(size?: Size): Promise<Picture> {
    await Promise.all([this.slices.settled(), this.diagnoses.renew()]);
    return this.atLatestTick.capture(this.current, size);
  }

  async captureEvidence(size?: Size): Promise<EvidenceCapture> {
    await Promise.all([this.slices.settled(), this.diagnoses.renew()]);
    const { evidence, refusal = 'the overlay was switched meanwhile' } = this.diagnoses.outcome;
    if (evidence?.report.view !== this.current.overlay)
      throw new Refusal(`there is no diagnosis: ${refusal}`);
    return this.atLatestTick.captureEvidence(this.current, size);
  }

  rest(): Promise<void> {
    return this.atLatestTick.rest(this.current);
  }

  async captureNext(): Promise<Picture> {
    if (this.current.overlay) await this.diagnoses.renew();
    return this.atLatestTick.captureNext(this.current);
  }

  probe(x: number, y: number): Promise<Probe> {
    return this.atLatestTick.probe(this.current, x, y);
  }

  settleLight(): Promise<void> {
    return this.atLatestTick.views.settle(this.current, false);
  }

  async inspectProbes(inquiry: ProbeInquiry): Promise<ProbeReport> {
    await this.settleLight();
    return this.ready.frame.inspectProbes(this.current, inquiry);
  }

  sliceFacts(): Promise<SliceFacts | null> {
    return this.slices.facts();
  }

  /** Null for the sky, a face or another world. Nothing if the answer went stale, or the device was lost. */
  async pick(x: number, y: number): Promise<Hit | null | undefined> {
    const struck = await this.strike(x, y);
    return struck && (struck.world === HOME ? struck.hit : null);
  }

  /** As `pick`, with all that may be there. */
  async strike(x: number, y: number): Promise<Struck | undefined> {
    const { width, height } = this.current;
    if (!(x >= 0 && x < width && y >= 0 && y < height)) return { world: HOME, hit: null };
    return this.renderer
      ?.pick(() => this.current, Math.floor(x), Math.floor(y))
      .catch(() => undefined);
  }

  async point(
    pixel: readonly [number, number] | null,
    isPressed: boolean,
  ): Promise<PanePointer | null> {
    const struck = pixel && (await this.strike(...pixel));
    if (struck === undefined) return this.current.pointer;
    const pointer = struck?.pointer ? { ...struck.pointer, isPressed } : null;
    if (!sameJson(pointer, this.current.pointer)) this.change({ pointer });
    return pointer;
  }

  time(): number {
    return this.atLatestTick.stage.timeOf(this.current);
  }

  panes(): PaneFacts[] {
    return this.renderer?.views.panes(this.current) ?? [];
  }

  /** Where one of the open world's cameras has got to. */
  poseOf(camera: Camera): Pose | undefined {
    const stage = this.renderer?.stage;
    return stage?.poseOf(stage.home, camera, this.current);
  }

  async viewsFacts(): Promise<ViewsFacts> {
    const { views } = this.atLatestTick;
    // The second knows what the first found hidden.
    for (
      let frames = 0;
      frames < 2 && (!views.shows(this.current) || views.isNewsWaiting);
      frames++
    )
      await views.draw(this.current, { seconds: 0 });
    return views.facts;
  }

  restartPanes(): void {
    for (const world of this.renderer?.stage.worlds.values() ?? []) world.dropSources();
    this.change({ clock: { ...this.current.clock, from: 0 } });
  }

  measure(
    frames: number,
    { cold = false, timing = this.current.timing } = {},
  ): Promise<FrameReading[]> {
    return this.atLatestTick.measure({ ...this.current, timing }, frames, cold);
  }

  featureFacts(name: FeatureName): FeatureFacts {
    return this.atLatestTick.frame.featureFacts(name, this.current);
  }

  qualityFacts(): QualityFacts {
    return this.ready.qualityFacts(this.current);
  }

  sceneFacts(): SceneFacts {
    return this.ready.content.records.facts;
  }

  recordFacts(id: number): RecordFacts | null {
    return this.ready.content.records.factsOf(id);
  }

  /** A small picture of a creation by itself. Nothing if it has no mesh yet. */
  async thumbnail(creation: string | Sketch, side: number): Promise<Picture | undefined> {
    const [{ renderer }, state] = [this, { ...FIRST_STATE, width: side, height: side }];
    return (
      renderer &&
      thumbnailOf(renderer.kit, renderer.content, creation, state).catch(() => undefined)
    );
  }

  /**
   * With cadence off, each frame is a whole new one.
   * @param seconds Since the frame before. Default: by the wall clock.
   */
  draw(target: GPUTexture, seconds = this.clock.tick()): Promise<FrameReading> {
    this.pose(performance.now() / 1000);
    const drawn = this.ready.present(this.current, { target, seconds });
    this.presentedFrame = {
      causes: this.ready.views.causesOfPresenting(this.current),
      isRefined: !this.isRestless,
    };
    return drawn;
  }

  private get atLatestTick(): Renderer {
    this.pose(Infinity);
    return this.ready;
  }
}
