/** One world on a view's device: the open one, or one that an opening leads to. */
import { Motion } from '../../../shared/motion/motion';
import { type MotionPlan, NO_MOTION } from '../../../shared/motion/plan';
import {
  type MaterialImage,
  type MaterialShader,
  VIEW_PROGRAM,
} from '../../../shared/protocol/materials';
import type {
  MeshChanges,
  PlacementChanges,
  Scene,
  SentPiece,
  WorldApi,
} from '../../../shared/protocol/messages';
import type { CompileError } from '../../../shared/protocol/shaders';
import type { FaceApi, PaneShader, SceneViews, Video } from '../../../shared/protocol/views';
import { Content } from '../content';
import { FaceFiles } from '../faces/files';
import type { Kit } from '../kit';
import { MaterialLibrary } from '../materials/library';
import { Geometries } from '../meshes/geometries';
import type { PaneRun } from '../panes/pane-run';
import { BodyRates } from './body-rates';
import { Glows } from './glows';
import type { OpenVideo, VideoRun } from './video';

export interface WorldOptions {
  /** The most that one buffer of meshes holds. Default: what suits the device. */
  readonly pageBytes?: number;
  readonly openVideo?: OpenVideo;
}

const NO_VIEWS: SceneViews = { links: {} };

export class ShownWorld implements WorldApi {
  readonly content: Content;
  readonly glows: Glows;
  readonly bodies: BodyRates;
  /** By name. All pictures of the world share them, so a still at another size shows the same step. */
  readonly panes = new Map<string, PaneRun>();
  /** By the file's name. */
  readonly videos = new Map<string, VideoRun>();
  motion = new Motion(NO_MOTION);

  constructor(
    readonly key: string,
    kit: Kit,
    scene: Scene,
    { pageBytes, openVideo }: WorldOptions,
  ) {
    this.content = new Content(kit, scene, {
      geometries: new Geometries(kit, pageBytes),
      library: new MaterialLibrary(kit, VIEW_PROGRAM),
      faceFiles: new FaceFiles(kit, openVideo),
    });
    this.glows = new Glows(kit, this.content);
    this.bodies = new BodyRates(this.content);
  }

  get scene(): Scene {
    return this.content.look.scene;
  }

  get views(): SceneViews {
    return this.scene.views ?? NO_VIEWS;
  }

  setScene(scene: Scene): void {
    if (scene.opening !== this.scene.opening) this.dropSources();
    this.content.setScene(scene);
    this.dropSources((name) => Object.hasOwn(this.views.shaderPanes ?? {}, name));
  }

  addPieces(pieces: readonly SentPiece[]): Promise<void> {
    return this.content.geometries.add(pieces);
  }

  async changeMeshes(changes: MeshChanges): Promise<void> {
    this.content.changeMeshes(changes);
    await this.content.geometries.trim();
  }

  changePlacements(changes: PlacementChanges): void {
    this.content.changePlacements(changes);
  }

  setMotion(plan: MotionPlan): void {
    this.motion = new Motion(plan);
  }

  addMaterialImage(image: MaterialImage): Promise<void> {
    return this.content.library.addMaterialImage(image);
  }

  addMaterialShader(shader: MaterialShader): Promise<CompileError[]> {
    return this.content.library.addMaterialShader(shader);
  }

  keepMaterialFiles(images: readonly string[], shaders: readonly string[]): void {
    this.content.library.keepMaterialFiles(images, shaders);
  }

  async addFaceImage(image: MaterialImage): Promise<void> {
    await this.content.faceFiles.addFaceImage(image);
    this.content.relight();
  }

  addFaceVideo(video: Video): Promise<void> {
    return this.content.faceFiles.addFaceVideo(video);
  }

  addPaneShader(shader: PaneShader): Promise<CompileError[]> {
    return this.content.faceFiles.addPaneShader(shader);
  }

  keepFaceFiles(kept: Parameters<FaceApi['keepFaceFiles']>[0]): void {
    const { faceFiles } = this.content;
    const { version } = faceFiles;
    faceFiles.keepFaceFiles(kept);
    if (faceFiles.version !== version) this.content.relight();
    this.dropSources(() => true);
  }

  /** @param keepsPane Without it, all go. With it, so do the videos whose files have gone. */
  dropSources(keepsPane?: (name: string) => boolean): void {
    for (const [name, pane] of this.panes) {
      if (keepsPane?.(name)) continue;
      pane.destroy();
      this.panes.delete(name);
    }
    for (const [file, video] of this.videos) {
      if (keepsPane && this.content.faceFiles.videos.get(file) === video.reader) continue;
      video.destroy();
      this.videos.delete(file);
    }
  }

  destroy(): void {
    const { content } = this;
    this.dropSources();
    for (const part of [content, content.geometries, content.library, content.faceFiles])
      part.destroy();
  }
}
