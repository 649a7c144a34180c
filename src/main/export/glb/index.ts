import { Document, Logger, type Node, NodeIO, type Scene } from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';

import { freeName } from '../../../shared/document/fresh-name';
import type { Placed } from '../../../shared/document/placements';
import type { Body, Encoded, Exported, Format } from '../format';
import { nameOf } from '../stage';
import { MsftLod } from './levels';
import { lightNode } from './lights';
import { GlbMaterials, MATERIAL_EXTENSIONS } from './materials';
import { GlbMeshes } from './meshes';
import { cameraNode, nodeAt } from './nodes';

const EXTENSIONS = [KHRLightsPunctual, ...MATERIAL_EXTENSIONS, MsftLod];

/** Placements keep their hierarchy: flattened, a child of an unevenly scaled parent would shear. */
class GlbWriter {
  readonly document = new Document().setLogger(new Logger(Logger.Verbosity.ERROR));
  readonly meshes: GlbMeshes;

  /** How many of the file's make a metre. */
  private readonly unit: number;
  private readonly root: Node | Scene;
  private readonly placements: ReadonlyMap<number, Placed>;
  private readonly nodes = new Map<number, Node>();

  constructor(private readonly exported: Exported) {
    const { document } = this;
    const { stage, toFile, units } = exported;
    this.unit = units === 'mm' ? 1000 : 1;
    this.meshes = new GlbMeshes(document, new GlbMaterials(document, stage, this.unit));
    this.placements = new Map([...stage.world.placed, ...stage.bare].map((one) => [one.id, one]));
    const scene = document.createScene();
    document.getRoot().setDefaultScene(scene).getAsset().generator = 'Kiln';
    const turned = Object.keys(toFile).length > 0 ? nodeAt(document, 'world', toFile) : undefined;
    if (turned) scene.addChild(turned);
    this.root = turned ?? scene;
  }

  write(): void {
    const { document, root, unit } = this;
    const { stage, bodies } = this.exported;
    for (const placed of stage.world.placed)
      for (const body of bodies.get(placed.entry.creation)!) this.addBody(placed, body);
    for (const { id, entry } of stage.bare) if (entry.properties) this.nodeOf(id);
    for (const [name, empty] of stage.empties)
      this.parentOf(empty).addChild(nodeAt(document, name, empty));
    const names = new Set<string>();
    for (const light of stage.lights)
      root.addChild(lightNode(document, freeName(light.name || light.type, names), light, unit));
    for (const [name, pose] of stage.cameras) root.addChild(cameraNode(document, name, pose, unit));
  }

  private parentOf({ parent }: { readonly parent?: number }): Node | Scene {
    return parent === undefined ? this.root : this.nodeOf(parent);
  }

  private nodeOf(id: number): Node {
    if (!this.nodes.has(id)) {
      const { entry } = this.placements.get(id)!;
      const node = nodeAt(this.document, nameOf(entry), entry);
      this.nodes.set(id, node);
      this.parentOf(entry).addChild(node);
    }
    return this.nodes.get(id)!;
  }

  /** A bake group is a child, which an engine can move. So are levels, which replace a node's children too. */
  private addBody(placed: Placed, body: Body): void {
    const [{ id, entry }, { group, levels }] = [placed, body];
    const owner = this.nodeOf(id);
    const nodes = levels.map((level, i) => {
      const ending = levels.length > 1 ? `_LOD${i}` : '';
      const name = [entry.creation, group ?? []].flat().join('/') + ending;
      const { mesh, isMirrored } = this.meshes.meshOf(name, body, level, placed);
      const isOwn = group === undefined && levels.length === 1 && !isMirrored;
      const node = isOwn ? owner : this.document.createNode((group ?? nameOf(entry)) + ending);
      if (isMirrored) node.setScale([-1, 1, 1]);
      return node.setMesh(mesh);
    });
    if (nodes[0] !== owner) owner.addChild(nodes[0]);
    if (nodes.length > 1) this.document.createExtension(MsftLod).link(nodes, levels, body.size);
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
    warnings: isWide
      ? [`${output}: glTF's spots reach 90° at most, so a wider one was narrowed.`]
      : [],
  };
}

/** Each solid of a creation is one mesh, and each placement a node that refers to it. */
export const glb: Format = { sharesMeshes: true, hasGlass: true, encode };
