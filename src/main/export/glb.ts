import {
  type Accessor,
  Document,
  type Material,
  type Mesh,
  type Node,
  NodeIO,
} from '@gltf-transform/core';
import { mat4, quat } from 'wgpu-matrix';

import { linearColor } from '../../shared/document/color';
import { DEFAULT_MATERIAL } from '../../shared/document/schema';
import { affineOf, scaleOf, toMatrix, type Transform } from '../../shared/geometry/affine';
import { triangleCount } from '../../shared/mesh/chunk';
import { type Solid, trianglesByPoint, withPoints } from '../../shared/mesh/join';
import { separate } from '../../shared/mesh/separate';
import { splitByMaterial } from '../../shared/mesh/split';
import type { Encoded, Exported, Format } from './format';

class GlbWriter {
  readonly document = new Document();
  private readonly buffer = this.document.createBuffer();
  private readonly materials = new Map<string | undefined, Material>();
  /** By the original and a placement's colour. */
  private readonly recolored = new Map<Mesh | Material, Map<string, Mesh | Material>>();

  constructor(private readonly exported: Exported) {
    this.document.getRoot().getAsset().generator = 'Kiln';
  }

  mesh(name: string, solid: Solid, palette: readonly (string | undefined)[]): Mesh {
    const { document, buffer } = this;
    const mesh = document.createMesh(name);
    for (const [material, part] of splitByMaterial(solid)) {
      const vectors = (array: Float32Array<ArrayBuffer>): Accessor =>
        document.createAccessor('', buffer).setType('VEC3').setArray(array);
      // The largest value of an index type is reserved.
      const indices = part.materials.length < 0xffff ? new Uint16Array(part.indices) : part.indices;
      mesh.addPrimitive(
        document
          .createPrimitive()
          .setAttribute('POSITION', vectors(part.positions))
          .setAttribute('NORMAL', vectors(part.normals))
          .setIndices(document.createAccessor('', buffer).setArray(indices))
          .setMaterial(this.material(palette[material])),
      );
    }
    return mesh;
  }

  /** Placements keep their hierarchy: flattened, a child of an unevenly scaled parent would shear. */
  place(meshes: ReadonlyMap<string, Mesh>): void {
    const { world, toFile } = this.exported;
    const scene = this.document.createScene();
    this.document.getRoot().setDefaultScene(scene);
    const root = Object.keys(toFile).length > 0 ? this.node('world', toFile) : undefined;
    if (root) scene.addChild(root);
    const nodes = new Map(
      world.placed.map(({ id, entry }) => [
        id,
        this.node(entry.name ?? entry.creation, entry).setMesh(
          this.inColor(meshes.get(entry.creation)!, entry.color),
        ),
      ]),
    );
    for (const { id, entry } of world.placed) {
      const parent = entry.parent === undefined ? (root ?? scene) : nodes.get(entry.parent)!;
      parent.addChild(nodes.get(id)!);
    }
  }

  /** It shares the original's vertices. */
  private inColor(mesh: Mesh, color: string | undefined): Mesh {
    if (color === undefined) return mesh;
    return this.once(mesh, color, () => {
      const copy = this.document.createMesh(`${mesh.getName()} ${color}`);
      for (const primitive of mesh.listPrimitives()) {
        const own = primitive.getMaterial()!;
        const material = this.once(own, color, () =>
          own
            .clone()
            .setName(`${own.getName()} ${color}`)
            .setBaseColorFactor([...linearColor(color), 1]),
        );
        copy.addPrimitive(primitive.clone().setMaterial(material));
      }
      return copy;
    });
  }

  private once<Made extends Mesh | Material>(
    original: Made,
    color: string,
    make: () => Made,
  ): Made {
    const copies = this.recolored.get(original) ?? new Map<string, Made>();
    this.recolored.set(original, copies);
    if (!copies.has(color)) copies.set(color, make());
    return copies.get(color) as Made;
  }

  private node(name: string, transform: Transform): Node {
    const turn = mat4.create(...toMatrix(affineOf({ rotation: transform.rotation })));
    const [x, y, z, w] = quat.normalize(quat.fromMat(turn));
    return this.document
      .createNode(name)
      .setScale([...scaleOf(transform)])
      .setRotation([x, y, z, w])
      .setTranslation([...(transform.position ?? [0, 0, 0])]);
  }

  private material(name: string | undefined): Material {
    const known = this.materials.get(name);
    if (known) return known;
    const { color, roughness, metallic, emission } =
      name === undefined ? DEFAULT_MATERIAL : this.exported.world.document.materials![name];
    const material = this.document
      .createMaterial(name ?? 'default')
      .setBaseColorFactor([...linearColor(color), 1])
      .setRoughnessFactor(roughness)
      .setMetallicFactor(metallic);
    if (emission > 0) material.setEmissiveFactor([...linearColor(color)]);
    this.materials.set(name, material);
    return material;
  }
}

async function encode(exported: Exported): Promise<Encoded> {
  const writer = new GlbWriter(exported);
  const meshes = new Map<string, Mesh>();
  let [triangles, distinct] = [0, true];
  for (const [name, { solid, palette }] of exported.meshes) {
    const points = solid.points.slice();
    distinct = separate(points, trianglesByPoint(solid)) && distinct;
    meshes.set(name, writer.mesh(name, withPoints(solid, points), palette));
    triangles += triangleCount([solid]);
  }
  writer.place(meshes);
  return { bytes: await new NodeIO().writeBinary(writer.document), triangles, distinct };
}

/** Each creation is one mesh, and each placement a node that refers to it. */
export const glb: Format = { extension: '.glb', defaults: { units: 'm', up: 'y' }, encode };
