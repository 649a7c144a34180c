import { sameJson } from '../../shared/document/json';
import type { Box } from '../../shared/geometry/box';
import { DEFAULT_POSE, framed, type Pose } from '../../shared/geometry/pose';
import { type MotionPlan, NO_MOTION } from '../../shared/motion/plan';
import type { MaterialImage, MaterialShader } from '../../shared/protocol/materials';
import type { FrameReading, UploadCost } from '../../shared/protocol/measures';
import type {
  MeshChanges,
  PlacementChanges,
  Scene,
  SentPiece,
  Size,
  ViewState,
  WorldApi,
} from '../../shared/protocol/messages';
import type { Poses } from '../../shared/protocol/poses';
import type {
  CompileError,
  ProgramCode,
  ShaderSet,
  ShaderStatus,
} from '../../shared/protocol/shaders';
import type { Status } from '../../shared/protocol/status';
import type { FaceApi, PaneShader, Video } from '../../shared/protocol/views';
import { DeviceKeeper, type DeviceEvents } from './device-keeper';
import { type EvidenceEvents, EvidenceFollower } from './diagnostics/evidence-follower';
import { FIRST_STATE, NO_SCENE, UNMARKED } from './first-state';
import { Playhead } from './motion/playhead';
import { FrameLog } from './measure/frame-log';
import { Renderer } from './renderer';
import { followEdit } from './scene/follow-edits';
import { type SliceEvents, SliceFollower } from './slice/slice-follower';
import { cast } from './views/casting';
import type { WorldOptions } from './views/world';

export interface ViewerOptions extends DeviceEvents, SliceEvents, EvidenceEvents, WorldOptions {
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

/** A view's state and its renderer, kept in step with all that the host sends. */
export class KeptView implements WorldApi {
  protected current: ViewState;
  private scene = NO_SCENE;
  /** Missing from the loss of a device until the host starts again. What it sends meanwhile is let go. */
  protected renderer: Renderer | undefined;
  /** Until its first bake ends or the camera is moved, a world with no camera is kept in frame. */
  private framing = false;
  private readonly log = new FrameLog();
  protected readonly playhead = new Playhead();
  private readonly keeper: DeviceKeeper;
  protected readonly slices: SliceFollower;
  protected readonly diagnoses: EvidenceFollower;

  constructor(
    device: GPUDevice,
    size: Size,
    protected readonly options: ViewerOptions,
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

  get canDraw(): boolean {
    return this.renderer !== undefined;
  }

  start(shaders: ShaderSet): void {
    this.renderer?.destroy();
    this.renderer = new Renderer(this.device, shaders, this.scene, {
      pageBytes: this.options.pageBytes,
      openVideo: this.options.openVideo,
      onOutdated: () => this.update({}),
      onNews: () => this.options.onNews?.(),
      onReading: (reading) => {
        this.log.add(reading);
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
    this.renderer?.stage.home.setScene(scene);
    const { camera: pose = DEFAULT_POSE, cameraName: camera = null } = scene;
    const clock = { ...this.current.clock, from: 0 };
    this.update(opened ? { ...UNMARKED, pose, camera, clock } : {});
  }

  async addPieces(pieces: readonly SentPiece[]): Promise<void> {
    await this.renderer?.stage.home.addPieces(pieces);
  }

  async changeMeshes(changes: MeshChanges): Promise<void> {
    await this.renderer?.stage.home.changeMeshes(changes);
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
    await this.shown(this.renderer?.stage.home.addMaterialImage(image));
  }

  async addMaterialShader(shader: MaterialShader): Promise<CompileError[]> {
    return (await this.shown(this.renderer?.stage.home.addMaterialShader(shader))) ?? [];
  }

  keepMaterialFiles(images: readonly string[], shaders: readonly string[]): void {
    this.renderer?.stage.home.keepMaterialFiles(images, shaders);
    this.update({});
  }

  async addFaceImage(image: MaterialImage): Promise<void> {
    await this.shown(this.renderer?.stage.home.addFaceImage(image));
  }

  async addFaceVideo(video: Video): Promise<void> {
    await this.shown(this.renderer?.stage.home.addFaceVideo(video));
  }

  async addPaneShader(shader: PaneShader): Promise<CompileError[]> {
    return (await this.shown(this.renderer?.stage.home.addPaneShader(shader))) ?? [];
  }

  keepFaceFiles(kept: Parameters<FaceApi['keepFaceFiles']>[0]): void {
    this.renderer?.stage.home.keepFaceFiles(kept);
    this.update({});
  }

  tellFarWorld(key: string, call: keyof WorldApi, args: readonly unknown[]): Promise<unknown> {
    const { renderer } = this;
    if (call === 'setScene' && !renderer?.stage.worlds.has(key))
      renderer?.addWorld(key, args[0] as Scene);
    const world = renderer?.stage.worlds.get(key);
    if (call === 'setMotion') this.playhead.forget();
    // With no device, a shader has no errors.
    return this.shown(world ? Reflect.apply(world[call].bind(world), undefined, args) : []);
  }

  keepFarWorlds(keys: readonly string[]): void {
    this.renderer?.keepFarWorlds(keys);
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
    this.renderer?.views.invalidate();
    this.update({});
  }

  state(): ViewState {
    return this.current;
  }

  change(changes: Partial<ViewState>): void {
    this.framing &&= !changes.pose;
    // Whoever moves the view's own camera wants to see it.
    if (changes.pose) this.current = { ...this.current, override: null };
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

  history(): { drawn: number; frames: FrameReading[] } {
    return { drawn: this.log.drawn, frames: this.log.frames };
  }

  compact(): UploadCost {
    const cost = this.ready.content.compact();
    this.contentChanged();
    return cost;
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

  destroy(): void {
    this.renderer?.destroy();
    this.keeper.destroy();
  }

  protected get ready(): Renderer {
    if (!this.renderer)
      throw new Error(
        `the GPU was lost, and ${this.keeper.hasGivenUp ? 'no other could be had' : 'the view is being rebuilt'}`,
      );
    return this.renderer;
  }

  /** Brings the content, and in play the camera, to what is shown at a time in seconds. */
  protected pose(now: number): void {
    const { renderer, playhead, current } = this;
    if (!renderer || !playhead.isBehind(current.preview)) return;
    const { camera, ...shown } = playhead.take(current.preview, now);
    const aimed = camera && { ...camera, pose: this.options.aim?.(camera.pose) ?? camera.pose };
    cast(renderer.stage, { ...shown, camera: aimed }, current, playhead.isGliding);
    const pose = renderer.stage.cast.shots[0]?.pose;
    this.framing &&= !pose;
    if (pose && !sameJson(pose, current.pose)) this.update({ pose });
  }

  /** The picture is out of date when this has been done. */
  private async shown<Result>(work: Result | Promise<Result>): Promise<Result> {
    const result = await work;
    this.update({});
    return result;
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
