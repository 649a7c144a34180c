/** Godot's importer makes collision of the mesh nodes whose names end in its suffixes. */
import type { Document, Mesh } from '@gltf-transform/core';

import type { Placed } from '../../../shared/document/placements';
import type { Creation } from '../../../shared/document/schema';
import { activeColliders, compileCollider, fieldCollides } from '../../../shared/sim/colliders';
import type { Body, Hull } from '../format';
import { accessorOf, indicesOf } from '../glb/accessors';
import type { GlbTree } from '../glb/tree';
import { nameOf } from '../stage';
import { hullOfCollider } from './hulls';

/** The first two become static bodies, and are not drawn. The third is drawn, and gets its convex hull. */
export const SUFFIXES = {
  level: '-colonly',
  convex: '-convcolonly',
  body: '-rigid',
  loop: '-loop',
};

export class GodotCollision {
  private readonly meshes = new Map<Hull | string, Mesh>();

  constructor(
    private readonly document: Document,
    private readonly tree: GlbTree,
  ) {}

  /** For a placement that is no body. */
  add(placed: Placed, creation: Creation, bodies: readonly Body[]): void {
    const name = nameOf(placed.entry);
    for (const { hull, group, slot } of fieldCollides(creation) ? bodies : [])
      if (hull) this.hang(`${group ?? name} collision${SUFFIXES.level}`, hull, hull, placed, slot);
    for (const entry of activeColliders(creation)) {
      const hull = hullOfCollider(compileCollider(entry, placed.toWorld), placed.toWorld);
      const own = `${entry.name ?? `${name} ${entry.shape}`}${SUFFIXES.convex}`;
      this.hang(own, String(hull.points), hull, placed, entry.slot);
    }
  }

  /** @param key The same for hulls that are. */
  private hang(name: string, key: Hull | string, hull: Hull, { id }: Placed, slot?: string): void {
    const { document, meshes } = this;
    if (!meshes.has(key)) {
      const primitive = document
        .createPrimitive()
        .setAttribute('POSITION', accessorOf(document, 'VEC3', hull.points))
        .setIndices(indicesOf(document, hull.indices, hull.points.length / 3));
      meshes.set(key, document.createMesh('collision').addPrimitive(primitive));
    }
    this.tree.hang(document.createNode(name).setMesh(meshes.get(key)!), { parent: id, slot });
  }
}
