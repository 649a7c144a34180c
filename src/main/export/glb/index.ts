import { Document, Logger, type Node, NodeIO, type Scene } from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';

import { freeName } from '../../../shared/document/fresh-name';
import type { Placed } from '../../../shared/document/placements';
import type { Body, Encoded, Exported, Format } from '../format';
import { GodotCollision, SUFFIXES } from '../godot/collision';
import { asEnergy, keyLightOf } from '../godot/energies';
import { nameOf } from '../stage';
import { GlbAnimations } from './animations';
import { MsftLod } from './levels';
import { lightNode } from './lights';
import { GlbMaterials, MATERIAL_EXTENSIONS } from './materials';
import { GlbMeshes } from './meshes';
import { cameraNode, nodeAt } from './nodes';
import { GlbTree } from './tree';

const EXTENSIONS = [KHRLightsPunctual, ...MATERIAL_EXTENSIONS, MsftLod];

class GlbWriter {
  readonly document = new Document().setLogger(new Logger(Logger.Verbosity.ERROR));
  readonly meshes: GlbMeshes;
  readonly animations: GlbAnimations;

  /** How many of the file's make a metre. */
  private readonly unit: number;
  /** In lux, if light is written as a share of it. */
  private readonly keyLight: number | undefined;
  private readonly scene: Scene;
  private readonly tree: GlbTree;
  private readonly collision: GodotCollision | undefined;

  constructor(private readonly exported: Exported) {
    const { document } = this;
    const { output, stage, toFile, units, moves, preset } = exported;
    const isGodot = preset === 'godot';
    this.unit = units === 'mm' ? 1000 : 1;
    this.keyLight = isGodot ? keyLightOf(stage.world.document) : undefined;
    const white = this.keyLight === undefined ? 1 : this.keyLight / Math.PI;
    this.meshes = new GlbMeshes(document, new GlbMaterials(document, stage, this.unit, white));
    this.scene = document.createScene();
    document.getRoot().setDefaultScene(this.scene).getAsset().generator = 'Kiln';
    const turned = Object.keys(toFile).length > 0 ? nodeAt(document, 'world', toFile) : undefined;
    if (turned) this.scene.addChild(turned);
    this.tree = new GlbTree(document, stage, turned ?? this.scene, moves);
    this.animations = new GlbAnimations(document, output, isGodot ? SUFFIXES.loop : '');
    this.collision = isGodot ? new GodotCollision(document, this.tree) : undefined;
  }

  write(): void {
    const { document, tree, unit, keyLight } = this;
    const { stage } = this.exported;
    for (const placed of stage.world.placed) this.addPlacement(placed);
    for (const { id, entry } of stage.bare) if (entry.properties) tree.branchOf(id);
    for (const [name, empty] of stage.empties) tree.hang(nodeAt(document, name, empty), empty);
    const names = new Set<string>();
    for (const light of stage.lights) {
      const name = freeName(light.name || light.type, names);
      const own = keyLight === undefined ? light : asEnergy(light, keyLight);
      tree.hang(lightNode(document, name, own, unit), light.type === 'sun' ? {} : light);
    }
    for (const [name, pose] of stage.cameras) tree.hang(cameraNode(document, name, pose, unit), {});
    this.animations.write([...tree.branches.values()]);
  }

  private addPlacement(placed: Placed): void {
    const { stage, bodies } = this.exported;
    const { creation, body: falls } = placed.entry;
    const own = bodies.get(creation)!;
    const isRigid = this.collision !== undefined && falls !== undefined;
    const rigid = isRigid ? own.find(({ bending }) => !bending) : undefined;
    for (const body of own) {
      const node = this.addBody(placed, body, body === rigid);
      if (body === rigid) node.setName(node.getName() + SUFFIXES.body);
    }
    if (!isRigid) this.collision?.add(placed, stage.world.document.creations[creation], own);
  }

  /**
   * A bake group is a child, which an engine can move. So are levels, which replace a node's children too.
   * @param leads Whether the placement's other solids should go with this one's node.
   */
  private addBody(placed: Placed, body: Body, leads: boolean): Node {
    const [{ id, entry }, { group, levels, slot }] = [placed, body];
    const branch = this.tree.branchOf(id);
    const rig = body.bending && branch.rig;
    const isMain = group === undefined || (leads && slot === undefined);
    const nodes = levels.map((level, i) => {
      const ending = levels.length > 1 ? `_LOD${i}` : '';
      const name = [entry.creation, group ?? []].flat().join('/') + ending;
      const { mesh, isMirrored } = this.meshes.meshOf(name, body, level, placed, rig);
      const isOwn = isMain && levels.length === 1 && !isMirrored;
      const node = isOwn
        ? branch.node
        : this.document.createNode((group ?? nameOf(entry)) + ending);
      if (rig) node.setSkin(this.tree.skinOf(branch, isMirrored));
      else if (isMirrored) node.setScale([-1, 1, 1]);
      return node.setMesh(mesh);
    });
    const [finest, ...coarser] = nodes;
    // Its joints alone place a skin, so glTF wants its node to have no parent.
    if (rig) this.scene.addChild(finest);
    else if (finest !== branch.node) this.tree.hang(finest, { parent: id, slot });
    for (const node of coarser) node.setTranslation(finest.getTranslation());
    if (nodes.length > 1) this.document.createExtension(MsftLod).link(nodes, levels, body.size);
    return finest;
  }
}

async function encode(exported: Exported): Promise<Encoded> {
  const { output, stage } = exported;
  const writer = new GlbWriter(exported);
  writer.write();
  const bytes = await new NodeIO().registerExtensions(EXTENSIONS).writeBinary(writer.document);
  const isWide = stage.lights.some((light) => light.type === 'spot' && light.angle > 90);
  return {
    files: [{ path: output, blocks: [bytes] }],
    triangles: writer.meshes.triangles,
    distinct: writer.meshes.distinct,
    warnings: [
      ...(isWide
        ? [`${output}: glTF's spots reach 90° at most, so a wider one was narrowed.`]
        : []),
      ...writer.animations.warnings,
    ],
  };
}

/** Each solid of a creation is one mesh, and each placement a node that refers to it. */
export const glb: Format = { sharesMeshes: true, hasGlass: true, hasMotion: true, encode };
