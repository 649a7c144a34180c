import type { UploadCost } from '../../shared/protocol/measures';
import type {
  MeshChanges,
  PlacementChanges,
  Scene,
  ViewState,
} from '../../shared/protocol/messages';
import type { Poses } from '../../shared/protocol/poses';
import type { GPUCommandGraph } from '../gpu/graph/command-graph';
import type { BufferHandle } from '../gpu/graph/handles';
import type { GPUSceneView } from '../gpu/scene';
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

/** All of a world that a view holds on its device. The host has the original, so it can be lost. */
export class Content {
  readonly groups: Groups;
  readonly records: SceneRecords;
  readonly extent: Extent;
  readonly disturbances = new Disturbances();
  readonly look: Look;
  readonly moves: Moves;
  readonly posing: Posing;
  readonly recolors: Recolors;
  /** What the host is still to send of the meshes. */
  awaited: MeshChanges['awaited'] = 'nothing';

  private readonly shown: Shown;
  private changes = 0;

  /** Several contents may share the meshes and the library. It does not own them. */
  constructor(
    kit: Kit,
    scene: Scene,
    readonly geometries: Geometries,
    readonly library: MaterialLibrary,
  ) {
    library.setMaterials(scene.materials);
    this.groups = geometries.groups;
    this.recolors = new Recolors(kit);
    this.records = new SceneRecords(kit.device, this.groups);
    this.extent = new Extent(this.records, this.geometries, this.groups);
    this.moves = new Moves(this.records, () => this.version);
    this.posing = new Posing(kit, this);
    this.look = new Look(kit, scene, () => this.posing.posed);
    this.shown = new Shown(kit, this.groups);
  }

  /** Differs whenever a picture might, or the slots and addresses in one no longer hold. Poses are counted apart. */
  get version(): number {
    return this.changes + this.geometries.version + this.library.version + this.posing.version;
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

  pose(posed: PosedById, fade: Poses['fade']): void {
    if (this.posing.set(posed, fade)) this.look.carryLamps();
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
        ...this.posing.importToGraph(graph),
      },
    };
  }

  destroy(): void {
    for (const part of [this.records, this.look, this.shown, this.recolors, this.posing])
      part.destroy();
  }
}
