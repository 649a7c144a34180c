import type { Accessor, Document, Mesh, Primitive } from '@gltf-transform/core';

import type { Placed } from '../../../shared/document/placements';
import { determinant } from '../../../shared/geometry/affine';
import { triangleCount } from '../../../shared/mesh/chunk';
import { trianglesByPoint, withPoints } from '../../../shared/mesh/join';
import { separate } from '../../../shared/mesh/separate';
import { picked, splitByMaterial } from '../../../shared/mesh/split';
import type { Rig } from '../../../shared/motion/rig';
import type { Body, Level } from '../format';
import type { Coats } from '../textures/skin';
import { accessorOf, indicesOf } from './accessors';
import type { GlbMaterials } from './materials';
import { mirrored } from './mirrored';
import { bind } from './weights';

/** The vertices of one level, which all of its copies share. */
interface Geometry {
  /** By the material's index in the palette. */
  readonly primitives: ReadonlyMap<number, Primitive>;
  /** By the baked materials of a placement, and then by its colour. */
  readonly meshes: Map<Coats | undefined, Map<string | undefined, Mesh>>;
}

/** Makes each mesh once. Copies in other colours share the vertices. */
export class GlbMeshes {
  /** Whether the triangles stay distinct in float32. */
  distinct = true;
  /** Those of the finest levels. */
  triangles = 0;

  private readonly geometries = new Map<Level, Geometry>();
  private readonly mirrorImages = new Map<Level, Level>();

  constructor(
    private readonly document: Document,
    private readonly materials: GlbMaterials,
  ) {}

  /**
   * A mesh that `isMirrored` must be put right by a scale of -1 along X.
   * @param rig For a skin. Joints that mirror would turn it inside out.
   */
  meshOf(
    name: string,
    body: Body,
    level: Level,
    placed: Placed,
    rig: Rig | undefined,
  ): { mesh: Mesh; isMirrored: boolean } {
    const [{ color }, coats] = [placed.entry, level.skin?.coats.get(placed.id)];
    const isMirrored =
      determinant(placed.toWorld) < 0 &&
      (rig !== undefined || [...(coats?.values() ?? [])].some(({ maps }) => maps.normal));
    if (isMirrored && !this.mirrorImages.has(level)) this.mirrorImages.set(level, mirrored(level));
    const shown = isMirrored ? this.mirrorImages.get(level)! : level;
    const isFirst = !this.geometries.has(shown);
    if (isFirst) {
      const primitives = this.primitivesOf(shown, (primitive, vertices) => {
        if (rig)
          bind(this.document, primitive, picked(level.solid.positions, 3, vertices), body, rig);
      });
      this.geometries.set(shown, { primitives, meshes: new Map() });
      if (level === body.levels[0]) this.triangles += triangleCount([level.solid]);
    }
    const { primitives, meshes } = this.geometries.get(shown)!;
    if (!meshes.has(coats)) meshes.set(coats, new Map());
    const byColor = meshes.get(coats)!;
    if (!byColor.has(color)) {
      const mesh = this.document.createMesh(
        [name, color ?? [], isMirrored ? 'mirrored' : []].flat().join(' '),
      );
      for (const [index, primitive] of primitives) {
        const material = this.materials.materialOf(body, index, color, coats?.get(index));
        mesh.addPrimitive((isFirst ? primitive : primitive.clone()).setMaterial(material));
      }
      byColor.set(color, mesh);
    }
    return { mesh: byColor.get(color)!, isMirrored };
  }

  private primitivesOf(
    { solid, uvs = [], skin }: Level,
    complete: (primitive: Primitive, vertices: Uint32Array) => void,
  ): Map<number, Primitive> {
    const { document } = this;
    const points = solid.points.slice();
    this.distinct = separate(points, trianglesByPoint(solid)) && this.distinct;
    const { positions, normals } = withPoints(solid, points);
    const wardrobe = [...new Set(skin?.coats.values())];
    const primitives = new Map<number, Primitive>();
    for (const [material, { vertices, indices }] of splitByMaterial(solid)) {
      const attribute = (values: Float32Array, width: 2 | 3 | 4): Accessor =>
        accessorOf(document, `VEC${width}`, picked(values, width, vertices));
      const primitive = document
        .createPrimitive()
        .setAttribute('POSITION', attribute(positions, 3))
        .setAttribute('NORMAL', attribute(normals, 3))
        .setIndices(indicesOf(document, indices, vertices.length));
      const maps = wardrobe.flatMap((coats) => Object.keys(coats.get(material)?.maps ?? {}));
      if (!skin || skin.isWhole || maps.length > 0)
        uvs.forEach((set, i) => primitive.setAttribute(`TEXCOORD_${i}`, attribute(set, 2)));
      if (maps.includes('normal')) primitive.setAttribute('TANGENT', attribute(skin!.tangents, 4));
      complete(primitive, vertices);
      primitives.set(material, primitive);
    }
    return primitives;
  }
}
