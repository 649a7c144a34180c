import { areSame } from '../../shared/causes';
import { sameJson } from '../../shared/document/json';
import { DEFAULT_RENDER } from '../../shared/document/look/render';
import type { Box } from '../../shared/geometry/box';
import { DEFAULT_POSE, framed, type Pose } from '../../shared/geometry/pose';
import { type MotionPlan, NO_MOTION } from '../../shared/motion/plan';
import type { EvidenceCapture } from '../../shared/protocol/diagnostics';
import type { FeatureFacts, FeatureName, QualityFacts } from '../../shared/protocol/features';
import type { ProbeInquiry, ProbeReport } from '../../shared/protocol/indirect';
import type { MaterialImage, MaterialShader } from '../../shared/protocol/materials';
import type {
  FrameReading,
  Hit,
  RecordFacts,
  SceneFacts,
  UploadCost,
} from '../../shared/protocol/measures';
import type {
  MeshChanges,
  Picture,
  PlacementChanges,
  Probe,
  Scene,
  SentPiece,
  Size,
  Sketch,
  ViewApi,
  ViewState,
} from '../../shared/protocol/messages';
import type { Poses } from '../../shared/protocol/poses';
import type {
  CompileError,
  ProgramCode,
  ShaderSet,
  ShaderStatus,
} from '../../shared/protocol/shaders';
import type { SliceFacts } from '../../shared/protocol/slice';
import type { Status } from '../../shared/protocol/status';
import { Refusal } from '../../shared/refusal';
import { DeviceKeeper, type DeviceEvents } from './device-keeper';
import { type EvidenceEvents, EvidenceFollower } from './diagnostics/evidence-follower';
import { FrameClock } from './frame-clock';
import { Playhead } from './motion/playhead';
import { Renderer } from './renderer';
import { followEdit } from './scene/follow-edits';
import { type SliceEvents, SliceFollower } from './slice/slice-follower';

const NO_SCENE: Scene = {
  opening: 0,
  camera: undefined,
  materials: [],
  lights: [],
  sky: undefined,
  render: DEFAULT_RENDER,
};

/** What a view is left with when another world is opened. */
const UNMARKED = {
  hiddenGroups: [],
  isolated: [],
  section: null,
  slice: 'off',
  exposure: {},
  selected: [],
  hovered: null,
  preview: null,
} as const;

const FIRST_STATE: Omit<ViewState, keyof Size> = {
  ...UNMARKED,
  pose: DEFAULT_POSE,
  debugView: 'off',
  overlay: null,
  focus: false,
  switches: {},
  camera: null,
  quality: 'auto',
  renderScale: 'auto',
  paths: 'auto',
  grid: true,
  cull: 'occlusion',
  detail: 'auto',
  cadence: true,
  timing: false,
  shownTexture: null,
};

const FRAMES_REMEMBERED = 600;

/** What another frame would do for a window: show a change, go on between two ticks, or improve the same picture. */
export type FrameNeed = 'change' | 'motion' | 'refinement' | 'nothing';

export interface ViewerOptions extends DeviceEvents, SliceEvents, EvidenceEvents {
  readonly pageBytes?: number;
  /** The picture is out of date. */
  onChange?(state: ViewState): void;
  /** Another frame may improve the same picture. */
  onNews?(): void;
  /** The scene's records have changed. */
  onRecords?(): void;
  onMeshes?(awaited: MeshChanges['awaited']): void;
  onStatus?(status: Status): void;
  onShaders?(status: ShaderStatus): void;
  onReading?(reading: FrameReading): void;
  onPoses?(poses: Poses | null): void;
  /** Turns the camera of play, after any glide, by what the player's hand has done since its tick. */
  aim?(pose: Pose): Pose;
  /** Resolves when the picture is no longer out of date. */
  presented?(): Promise<void>;
}

/** One view of the host's world: a renderer with a camera. It is the same in a window and without. */
export class Viewer implements ViewApi {
  private current: ViewState;
  private scene = NO_SCENE;
  /** Missing from the loss of a device until the host starts again. What it sends meanwhile is let go. */
  private renderer: Renderer | undefined;
  /** Until its first bake ends or the camera is moved, a world with no camera is kept in frame. */
  private framing = false;
  private readonly frames: FrameReading[] = [];
  private drawn = 0;
  /** Of the last frame that `draw` made. A pick or a capture takes the picture on without it. */
  private presentedFrame: { causes: unknown[]; isRefined: boolean } | undefined;
  private readonly clock = new FrameClock();
  private readonly playhead = new Playhead();
  /** Of the camera that play last gave. */
  private cameraEpoch: number | undefined;
  private readonly keeper: DeviceKeeper;
  private readonly slices: SliceFollower;
  private readonly diagnoses: EvidenceFollower;

  constructor(
    device: GPUDevice,
    size: Size,
    private readonly options: ViewerOptions,
  ) {
    this.current = { ...FIRST_STATE, ...size };
    this.keeper = new DeviceKeeper(device, options, () => (this.renderer = undefined));
    this.slices = new SliceFollower(options, (slice) => {
      this.renderer?.frame.setSlice(slice);
      this.update({});
    });
    this.diagnoses = new EvidenceFollower(options, (evidence) => {
      this.renderer?.frame.setEvidence(evidence);
      this.update({});
    });
  }

  get device(): GPUDevice {
    return this.keeper.device;
  }

  /** Whether another frame would differ from the last one. */
  get isRestless(): boolean {
    const { renderer, current } = this;
    return (
      renderer !== undefined &&
      (!current.cadence || renderer.frame.isUnsettled || renderer.frame.samplesLeft(current) > 0)
    );
  }

  get need(): FrameNeed {
    const { renderer, current, presentedFrame } = this;
    if (!renderer) return 'nothing';
    const isShown =
      renderer.frame.shows(current) &&
      areSame(renderer.frame.causesOfPresenting(current), presentedFrame?.causes);
    if (!isShown) return 'change';
    if (this.playhead.isBehind(current.preview))
      return this.playhead.isGliding ? 'motion' : 'change';
    return this.isRestless || !presentedFrame!.isRefined ? 'refinement' : 'nothing';
  }

  get canDraw(): boolean {
    return this.renderer !== undefined;
  }

  start(shaders: ShaderSet): void {
    this.renderer?.destroy();
    this.renderer = new Renderer(this.device, shaders, this.scene, {
      pageBytes: this.options.pageBytes,
      onOutdated: () => this.update({}),
      onNews: () => this.options.onNews?.(),
      onReading: (reading) => {
        this.drawn++;
        if (this.frames.push(reading) > FRAMES_REMEMBERED) this.frames.shift();
        this.options.onReading?.(reading);
      },
    });
    this.renderer.frame.setSlice(this.slices.outcome.slice);
    this.playhead.setPlan(NO_MOTION);
    this.renderer.frame.setEvidence(this.diagnoses.outcome.evidence);
  }

  setScene(scene: Scene): void {
    const opened = scene.opening !== this.scene.opening;
    this.scene = scene;
    if (opened) this.framing = !scene.camera;
    this.renderer?.content.setScene(scene);
    this.update(
      opened
        ? { ...UNMARKED, pose: scene.camera ?? DEFAULT_POSE, camera: scene.cameraName ?? null }
        : {},
    );
  }

  async addPieces(pieces: readonly SentPiece[]): Promise<void> {
    await this.renderer?.content.geometries.add(pieces);
  }

  async changeMeshes(changes: MeshChanges): Promise<void> {
    const content = this.renderer?.content;
    content?.changeMeshes(changes);
    await content?.geometries.trim();
    this.options.onMeshes?.(changes.awaited);
    this.contentChanged();
  }

  changePlacements(changes: PlacementChanges): void {
    this.slices.notePlacements();
    if (this.renderer) this.update(followEdit(this.renderer.content, changes, this.current));
    this.contentChanged();
  }

  setMotion(plan: MotionPlan): void {
    this.playhead.setPlan(plan);
    this.update({});
  }

  setPoses(poses: Poses | null): void {
    this.playhead.setPoses(poses, performance.now() / 1000);
    void this.diagnoses.renew();
    this.options.onPoses?.(poses);
    this.aimAgain();
  }

  /** The option `aim` would give another answer now. A glide leaves the work to its next frame. */
  aimAgain(): void {
    this.playhead.forget();
    if (!this.playhead.isGliding) this.pose(Infinity);
    this.update({});
  }

  async addMaterialImage(image: MaterialImage): Promise<void> {
    await this.renderer?.content.library.addMaterialImage(image);
    this.update({});
  }

  async addMaterialShader(shader: MaterialShader): Promise<CompileError[]> {
    const errors = await this.renderer?.content.library.addMaterialShader(shader);
    this.update({});
    return errors ?? [];
  }

  keepMaterialFiles(images: readonly string[], shaders: readonly string[]): void {
    this.renderer?.content.library.keepMaterialFiles(images, shaders);
    this.update({});
  }

  setStatus(status: Status): void {
    this.framing &&= status.progress !== undefined || !this.renderer?.content.extent.box;
    this.slices.noteBakes(status);
    this.slices.follow(this.current);
    void this.diagnoses.renew();
    this.options.onStatus?.(status);
  }

  async tryShaders(programs: readonly ProgramCode[]): Promise<CompileError[]> {
    return (await this.renderer?.kit.programs.try(programs)) ?? [];
  }

  useShaders(files: readonly string[], status: ShaderStatus): void {
    this.renderer?.kit.programs.use(files);
    this.options.onShaders?.(status);
    if (files.length === 0) return;
    this.renderer?.frame.invalidate();
    this.update({});
  }

  state(): ViewState {
    return this.current;
  }

  change(changes: Partial<ViewState>): void {
    this.framing &&= !changes.pose;
    // Each of these has passes of its own.
    const { cull, debugView } = { ...this.current, ...changes };
    if (cull !== this.current.cull || debugView !== this.current.debugView)
      this.update({ shownTexture: null });
    this.update(changes);
    if ('preview' in changes && !this.playhead.isGliding) this.pose(Infinity);
    if (this.framing) this.update(this.fitted());
  }

  frame(subject?: string | readonly number[]): void {
    this.change(this.fitted(subject));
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
    return this.atLatestTick.frame.settleLight(this.current, false);
  }

  async inspectProbes(inquiry: ProbeInquiry): Promise<ProbeReport> {
    await this.settleLight();
    return this.ready.frame.inspectProbes(this.current, inquiry);
  }

  sliceFacts(): Promise<SliceFacts | null> {
    return this.slices.facts();
  }

  /** Null for the sky. Nothing if the answer went stale, or the device was lost. */
  async pick(x: number, y: number): Promise<Hit | null | undefined> {
    const { width, height } = this.current;
    if (!(x >= 0 && x < width && y >= 0 && y < height)) return null;
    return this.renderer
      ?.pick(() => this.current, Math.floor(x), Math.floor(y))
      .catch(() => undefined);
  }

  measure(
    frames: number,
    { cold = false, timing = this.current.timing } = {},
  ): Promise<FrameReading[]> {
    return this.atLatestTick.measure({ ...this.current, timing }, frames, cold);
  }

  history(): { drawn: number; frames: FrameReading[] } {
    return { drawn: this.drawn, frames: this.frames };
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

  compact(): UploadCost {
    const cost = this.ready.content.compact();
    this.contentChanged();
    return cost;
  }

  /** A small picture of a creation by itself. Nothing if it has no mesh yet. */
  async thumbnail(creation: string | Sketch, side: number): Promise<Picture | undefined> {
    return this.renderer
      ?.thumbnail(creation, { ...FIRST_STATE, width: side, height: side })
      .catch(() => undefined);
  }

  /** Around these placements, or the whole world. */
  boundsOf(ids?: Iterable<number>): Box | undefined {
    const extent = this.renderer?.content.extent;
    return ids ? extent?.around(ids) : extent?.box;
  }

  async loseDevice(): Promise<void> {
    await this.keeper.lose();
    if (this.keeper.hasGivenUp)
      throw new Error('the GPU was lost too often, and the view has stopped');
  }

  /** With cadence off, each frame is a whole new one. */
  draw(target: GPUTexture): Promise<FrameReading> {
    this.pose(performance.now() / 1000);
    const drawn = this.ready.present(this.current, { target, seconds: this.clock.tick() });
    this.presentedFrame = {
      causes: this.ready.frame.causesOfPresenting(this.current),
      isRefined: !this.isRestless,
    };
    return drawn;
  }

  destroy(): void {
    this.renderer?.destroy();
    this.keeper.destroy();
  }

  private get ready(): Renderer {
    if (!this.renderer)
      throw new Error(
        `the GPU was lost, and ${this.keeper.hasGivenUp ? 'no other could be had' : 'the view is being rebuilt'}`,
      );
    return this.renderer;
  }

  private get atLatestTick(): Renderer {
    this.pose(Infinity);
    return this.ready;
  }

  /** Brings the content, and in play the camera, to what is shown at a time in seconds. */
  private pose(now: number): void {
    const { renderer, playhead, current } = this;
    if (!renderer || !playhead.isBehind(current.preview)) return;
    const { posed, fade, camera } = playhead.take(current.preview, now);
    renderer.content.pose(posed, fade);
    if (camera && camera.epoch !== this.cameraEpoch) renderer.frame.cut();
    this.cameraEpoch = camera?.epoch;
    const pose = camera && (this.options.aim?.(camera.pose) ?? camera.pose);
    if (pose && !sameJson(pose, current.pose)) this.change({ pose });
  }

  private contentChanged(): void {
    this.update(this.framing ? this.fitted() : {});
    if (this.renderer) this.options.onRecords?.();
  }

  private fitted(subject?: string | readonly number[]): Partial<ViewState> {
    if (!this.renderer) return {};
    const { extent, records } = this.renderer.content;
    const { pose, width, height, isolated } = this.current;
    const [first] = typeof subject === 'string' ? records.idsOf(subject) : [];
    const ids = typeof subject === 'string' ? [first] : (subject ?? isolated);
    const bounds = ids.length > 0 ? extent.around(ids) : extent.box;
    return bounds ? { pose: framed(pose, bounds, width / height) } : {};
  }

  private update(changes: Partial<ViewState>): void {
    this.current = { ...this.current, ...changes };
    this.slices.follow(this.current);
    this.diagnoses.follow(this.current);
    this.options.onChange?.(this.current);
  }
}
