import { DEFAULT_POSE, framed } from '../../shared/geometry/pose';
import type { Chunk } from '../../shared/mesh/chunk';
import type {
  Picture,
  Pixel,
  Scene,
  ShownMesh,
  Size,
  ViewApi,
  ViewState,
} from '../../shared/protocol/messages';
import type { Status } from '../../shared/protocol/status';
import { checked } from '../gpu/device';
import { loadShaders } from '../gpu/shaders';
import { Frame } from './frame';

const NO_SCENE: Scene = {
  opening: 0,
  camera: undefined,
  materials: [],
  lights: [],
  sky: undefined,
  instances: [],
};

export interface ViewerEvents {
  /** The picture is out of date. */
  onChange?(state: ViewState): void;
  onStatus?(status: Status): void;
  /** Resolves when the picture is no longer out of date. */
  presented?(): Promise<void>;
}

/** One view of the host's world: a frame with a camera. It is the same in a window and without. */
export class Viewer implements ViewApi {
  private scene = NO_SCENE;
  private meshes: readonly ShownMesh[] = [];
  /** Until its first bake ends or the camera is moved, a world with no camera is kept in frame. */
  private framing = false;

  private constructor(
    private readonly device: GPUDevice,
    private readonly drawing: Frame,
    private current: ViewState,
    private readonly events: ViewerEvents,
  ) {}

  static async create(device: GPUDevice, size: Size, events: ViewerEvents = {}): Promise<Viewer> {
    const shaders = await loadShaders(device);
    const frame = await checked(device, () => new Frame(device, shaders, NO_SCENE));
    return new Viewer(
      device,
      frame,
      { ...size, pose: DEFAULT_POSE, debugView: 'off', grid: true },
      events,
    );
  }

  setScene(scene: Scene): void {
    const opened = scene.opening !== this.scene.opening;
    this.scene = scene;
    if (opened) {
      this.meshes = [];
      this.framing = !scene.camera;
    }
    this.drawing.show(scene, this.meshes);
    this.update(opened ? { pose: scene.camera ?? DEFAULT_POSE } : {});
  }

  async addChunks(bake: number, chunks: readonly Chunk[]): Promise<void> {
    await checked(this.device, () => this.drawing.addChunks(bake, chunks));
    if (this.meshes.some((mesh) => mesh.bake === bake)) this.update({});
  }

  showMeshes(meshes: readonly ShownMesh[], complete: boolean): void {
    this.meshes = meshes;
    this.drawing.creations.meshes.keepOnly(new Set(meshes.map((mesh) => mesh.bake)));
    this.drawing.show(this.scene, meshes);
    this.update(this.framing ? this.fitted() : {});
    this.framing &&= !complete || meshes.length === 0;
  }

  setStatus(status: Status): void {
    this.events.onStatus?.(status);
  }

  state(): ViewState {
    return this.current;
  }

  change(changes: Partial<ViewState>): void {
    this.framing &&= !changes.pose;
    this.update(changes);
    if (this.framing) this.update(this.fitted());
  }

  frame(creation?: string): void {
    this.change(this.fitted(creation));
  }

  async presented(): Promise<void> {
    await this.events.presented?.();
  }

  capture(): Promise<Picture> {
    return this.drawing.capture(this.current);
  }

  pixel(x: number, y: number): Promise<Pixel> {
    return this.drawing.pixel(this.current, x, y);
  }

  draw(target: GPUTexture): void {
    this.drawing.draw(target, this.current);
  }

  private fitted(creation?: string): Partial<ViewState> {
    const { creations } = this.drawing;
    const { pose, width, height } = this.current;
    const bounds = creation === undefined ? creations.bounds : creations.boundsOf(creation);
    return bounds ? { pose: framed(pose, bounds, width / height) } : {};
  }

  private update(changes: Partial<ViewState>): void {
    this.current = { ...this.current, ...changes };
    this.events.onChange?.(this.current);
  }
}
