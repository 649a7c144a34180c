import type { UploadCost } from '../../shared/protocol/measures';
import type {
  MeshChanges,
  PlacementChanges,
  Scene,
  ViewState,
} from '../../shared/protocol/messages';
import type { SeatView } from '../../shared/protocol/poses';
import type { GPUCommandGraph } from '../gpu/graph/command-graph';
import type { BufferHandle } from '../gpu/graph/handles';
import type { GPUSceneView } from '../gpu/scene';
import type { FaceFiles } from './faces/files';
import { Placings } from './faces/placed';
import { glowsOf } from './faces/screens';
import type { Kit, Named } from './kit';
import { Look } from './lighting/look';
import { Recolors } from './lighting/recolors';
import type { MaterialLibrary } from './materials/library';
import type { Geometries } from './meshes/geometries';
import type { PosedById } from './motion/changes';
import { Posing } from './motion/posing';
import { Disturbances, idsIfFew } from './scene/disturbances';
import { Extent } from './scene/extent';
import type { Groups } from './scene/groups';
import { Moves } from './scene/moves';
import { SceneRecords } from './scene/records';
import { Shown } from './scene/shown';

/** The content as one graph sees it. */
export interface ContentHandles {
  readonly scene: GPUSceneView;
  readonly pages: readonly BufferHandle[];
  readonly named: Named;
}

/** Several contents may share these. None owns them. */
export type Supplies = Pick<Content, 'geometries' | 'library' | 'faceFiles'>;

/** All of a world that a view holds on its device. The host has the original, so it can be lost. */
export class Content {
  readonly geometries: Geometries;
  readonly library: MaterialLibrary;
  readonly faceFiles: FaceFiles;
  readonly groups: Groups;
  readonly records: SceneRecords;
  readonly extent: Extent;
  readonly disturbances = new Disturbances();
  readonly look: Look;
  readonly moves: Moves;
  readonly posing: Posing;
  readonly recolors: Recolors;
  readonly placings = new Placings(this);
  /** What the host is still to send of the meshes. */
  awaited: MeshChanges['awaited'] = 'nothing';

  private readonly shown: Shown;
  private changes = 0;
  /** The view's switch, which overrides the world. */
  private screensSwitch: boolean | undefined;

  constructor(kit: Kit, scene: Scene, { geometries, library, faceFiles }: Supplies) {
    [this.geometries, this.library, this.faceFiles] = [geometries, library, faceFiles];
    library.setMaterials(scene.materials);
    this.groups = geometries.groups;
    this.recolors = new Recolors(kit);
    this.records = new SceneRecords(kit.device, this.groups);
    this.extent = new Extent(this.records, this.geometries, this.groups);
    this.moves = new Moves(this.records, () => this.version);
    this.posing = new Posing(kit, this);
    this.look = new Look(
      kit,
      scene,
      () => this.posing.posed,
      (own) =>
        (this.screensSwitch ?? own.render.views.enabled) ? glowsOf(own, faceFiles.images) : [],
    );
    this.shown = new Shown(kit, this.groups);
  }

  /** Differs whenever a picture might, or the slots and addresses in one no longer hold. Poses are counted apart. */
  get version(): number {
    const { geometries, library, faceFiles, posing } = this;
    return this.changes + geometries.version + library.version + faceFiles.version + posing.version;
  }

  get uploadedBytes(): number {
    return [
      this.records,
      this.geometries,
      this.look,
      this.shown,
      this.recolors,
      this.library,
      this.posing,
    ].reduce((sum, part) => sum + part.uploadedBytes, 0);
  }

  setScene(scene: Scene): void {
    this.look.set(scene);
    this.library.setMaterials(scene.materials);
    this.changes++;
  }

  /** The screens' images have changed, and so their light. */
  relight(): void {
    this.look.set(this.look.scene);
    this.changes++;
  }

  /** Screens that are switched off give no light. */
  showsScreens(isOn: boolean | undefined): void {
    if (isOn === this.screensSwitch) return;
    this.screensSwitch = isOn;
    this.relight();
  }

  changeMeshes(changes: MeshChanges): void {
    this.awaited = changes.awaited;
    if (changes.set.length + changes.removed.length === 0) return;
    const creations = [...changes.removed, ...changes.set.map(({ creation }) => creation)];
    const before = this.extent.ofCreations(creations);
    this.geometries.change(changes);
    this.records.fit(changes.set);
    this.extent.meshesChanged(creations);
    this.disturbances.add(before, this.extent.ofCreations(creations));
    this.posing.renew();
    this.changes++;
  }

  changePlacements(changes: PlacementChanges): void {
    const ids = idsIfFew(changes);
    const before = ids && this.extent.around(ids);
    this.moves.during(changes, () => {
      this.extent.placementsChanging(changes);
      this.records.change(changes);
      this.recolors.change(changes);
      this.changes++;
    });
    if (ids) this.disturbances.add(before, this.extent.around(ids));
    else this.disturbances.addEverywhere();
    if (changes.removed === 'others') this.posing.renew();
  }

  /** @param fades By seat. */
  pose(posed: PosedById, fades: readonly SeatView['fade'][]): void {
    if (this.posing.set(posed, fades)) this.look.carryLamps();
  }

  compact(): UploadCost {
    this.changes++;
    return this.records.compact();
  }

  importToGraph(graph: GPUCommandGraph, state: ViewState): ContentHandles {
    const scene = this.records.scene.importToGraph(graph);
    return {
      scene,
      pages: this.geometries.pages.map((page) => graph.importBuffer(page)),
      named: {
        records: scene.records,
        sceneState: scene.state,
        recolors: graph.importBuffer(this.recolors.table.buffer),
        shown: this.shown.importToGraph(graph, state),
        ...this.geometries.importToGraph(graph, this.look.materials.numbers),
        ...this.look.importToGraph(graph),
        ...this.posing.importToGraph(graph, state),
      },
    };
  }

  destroy(): void {
    for (const part of [this.records, this.look, this.shown, this.recolors, this.posing])
      part.destroy();
  }
}
