import type { Accessor, Document, Material, Mesh, Primitive } from '@gltf-transform/core';
import { KHRMaterialsEmissiveStrength, KHRMaterialsSpecular } from '@gltf-transform/extensions';

import { linearColor } from '../../../shared/document/color';
import { trianglesByPoint, withPoints } from '../../../shared/mesh/join';
import { separate } from '../../../shared/mesh/separate';
import { picked, splitByMaterial } from '../../../shared/mesh/split';
import { finishOf } from '../finishes';
import type { Body, Level } from '../format';
import type { Stage } from '../stage';
import { hueAndStrength } from './lights';

/** Makes each mesh and material once. Copies in other colours share the vertices. */
export class GlbMeshes {
  /** Whether the triangles stay distinct in float32. */
  distinct = true;

  /** By the material's index in the palette. */
  private readonly primitives = new Map<Level, Map<number, Primitive>>();
  /** By a placement's colour. */
  private readonly meshes = new Map<Level, Map<string | undefined, Mesh>>();
  private readonly materials = new Map<string, Material>();

  constructor(
    private readonly document: Document,
    private readonly stage: Stage,
  ) {}

  meshOf(
    name: string,
    { palette, isTwoSided }: Body,
    level: Level,
    color: string | undefined,
  ): Mesh {
    const known = this.meshes.get(level)?.get(color);
    if (known) return known;
    const isFirst = !this.meshes.has(level);
    if (isFirst) {
      this.meshes.set(level, new Map());
      this.primitives.set(level, this.primitivesOf(level));
    }
    const mesh = this.document.createMesh(color === undefined ? name : `${name} ${color}`);
    for (const [material, primitive] of this.primitives.get(level)!) {
      const own = isFirst ? primitive : primitive.clone();
      mesh.addPrimitive(own.setMaterial(this.materialOf(palette[material], color, isTwoSided)));
    }
    this.meshes.get(level)!.set(color, mesh);
    return mesh;
  }

  private primitivesOf({ solid, uvs = [] }: Level): Map<number, Primitive> {
    const { document } = this;
    const buffer = document.getRoot().listBuffers().at(0) ?? document.createBuffer();
    const points = solid.points.slice();
    this.distinct = separate(points, trianglesByPoint(solid)) && this.distinct;
    const { positions, normals } = withPoints(solid, points);
    const primitives = new Map<number, Primitive>();
    for (const [material, { vertices, indices }] of splitByMaterial(solid)) {
      const attribute = (values: Float32Array, width: 2 | 3): Accessor =>
        document
          .createAccessor('', buffer)
          .setType(`VEC${width}`)
          .setArray(picked(values, width, vertices));
      // The largest value of an index type is reserved.
      const narrow = vertices.length < 0xffff ? new Uint16Array(indices) : indices;
      const primitive = document
        .createPrimitive()
        .setAttribute('POSITION', attribute(positions, 3))
        .setAttribute('NORMAL', attribute(normals, 3))
        .setIndices(document.createAccessor('', buffer).setArray(narrow));
      uvs.forEach((set, i) => primitive.setAttribute(`TEXCOORD_${i}`, attribute(set, 2)));
      primitives.set(material, primitive);
    }
    return primitives;
  }

  private materialOf(
    own: string | undefined,
    recolor: string | undefined,
    isTwoSided: boolean,
  ): Material {
    const { document, stage } = this;
    const { name, color, roughness, metallic, specular, emission } = finishOf(stage, own, recolor);
    const key = `${isTwoSided} ${name}`;
    const known = this.materials.get(key);
    if (known) return known;
    const material = document
      .createMaterial(name)
      .setDoubleSided(isTwoSided)
      .setBaseColorFactor([...linearColor(color), 1])
      .setRoughnessFactor(roughness)
      .setMetallicFactor(metallic);
    if (specular < 1) {
      const extension = document.createExtension(KHRMaterialsSpecular);
      const property = extension.createSpecular().setSpecularFactor(specular);
      material.setExtension(extension.extensionName, property);
    }
    // As in the view, a recoloured copy glows in its material's own colour.
    const { hue, strength } = hueAndStrength(finishOf(stage, own, undefined).color, emission);
    const [red, green, blue] = hue.map((part) => part * Math.min(strength, 1));
    material.setEmissiveFactor([red, green, blue]);
    if (strength > 1) {
      const extension = document.createExtension(KHRMaterialsEmissiveStrength);
      const property = extension.createEmissiveStrength().setEmissiveStrength(strength);
      material.setExtension(extension.extensionName, property);
    }
    this.materials.set(key, material);
    return material;
  }
}
