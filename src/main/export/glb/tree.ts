/** Placements keep their hierarchy: flattened, a child of an unevenly scaled parent would shear. */
import type { Document, Node, Scene, Skin } from '@gltf-transform/core';

import type { Riding } from '../../../shared/document/motion/riding';
import type { Placed } from '../../../shared/document/placements';
import { affineOf, scaleOf, toMatrix } from '../../../shared/geometry/affine';
import { ORIGIN, scaled, subtract } from '../../../shared/geometry/vector';
import { type Rig, rigOf, slotNumber } from '../../../shared/motion/rig';
import { nameOf, type Stage } from '../stage';
import { accessorOf } from './accessors';
import { nodeAt } from './nodes';

/** The nodes of one placement. */
export interface Branch {
  readonly placed: Placed;
  /** In its creation's frame. */
  readonly node: Node;
  /** The one that its own keys move, which is at rest with no transform. */
  readonly keyed: Node | undefined;
  readonly rig: Rig | undefined;
  /** With a rig: one that stays with the placement, and then one at each slot's pivot. */
  readonly joints: readonly Node[];
}

export class GlbTree {
  /** By id: those that something has asked for. */
  readonly branches = new Map<number, Branch>();

  private readonly placements: ReadonlyMap<number, Placed>;
  private readonly skins = new Map<Branch, Skin>();

  /** @param moves Without it, slots and keys get no nodes. */
  constructor(
    private readonly document: Document,
    private readonly stage: Stage,
    private readonly root: Node | Scene,
    private readonly moves: boolean,
  ) {
    this.placements = new Map([...stage.world.placed, ...stage.bare].map((one) => [one.id, one]));
  }

  branchOf(id: number): Branch {
    if (!this.branches.has(id)) this.branches.set(id, this.grown(this.placements.get(id)!));
    return this.branches.get(id)!;
  }

  /** @param node With its transform in the frame of the parent's creation at rest, or in the world's. */
  hang(node: Node, { parent, slot }: Riding): Node {
    const carrier = parent === undefined ? undefined : this.branchOf(parent);
    const number = slotNumber(carrier?.rig, slot);
    if (number >= 0)
      node.setTranslation([...subtract(node.getTranslation(), carrier!.rig!.slots[number].pivot)]);
    (number >= 0 ? carrier!.joints[number + 1] : (carrier?.node ?? this.root)).addChild(node);
    return node;
  }

  /** @param isMirrored Whether its meshes are mirrored in X, which the joints then undo. */
  skinOf(branch: Branch, isMirrored: boolean): Skin {
    if (!this.skins.has(branch)) {
      const { document } = this;
      const { rig, joints, placed } = branch;
      const binds = [ORIGIN, ...rig!.slots.map(({ pivot }) => pivot)].flatMap((pivot) =>
        toMatrix(affineOf({ position: scaled(pivot, -1), scale: [isMirrored ? -1 : 1, 1, 1] })),
      );
      const skin = document
        .createSkin(nameOf(placed.entry))
        .setSkeleton(joints[0])
        .setInverseBindMatrices(accessorOf(document, 'MAT4', new Float32Array(binds)));
      for (const joint of joints) skin.addJoint(joint);
      this.skins.set(branch, skin);
    }
    return this.skins.get(branch)!;
  }

  private grown(placed: Placed): Branch {
    const { document, moves } = this;
    const { entry } = placed;
    const name = nameOf(entry);
    const { scale, rotation, position, body } = entry;
    const properties = body
      ? { kiln: { type: 'body', ...body }, ...entry.properties }
      : entry.properties;
    // The simulation moves a body, and its keys are not played.
    const hasKeys = moves && !body && Boolean(entry.motion?.keys?.length);
    const node = nodeAt(document, name, hasKeys ? { scale, properties } : { ...entry, properties });
    let [keyed, outermost]: [Node | undefined, Node] = [undefined, node];
    if (hasKeys) {
      // A key comes between the scale and the rotation, and one node cannot hold that.
      const isScaled = scaleOf(entry).some((factor) => factor !== 1);
      keyed = isScaled ? document.createNode(`${name} keys`).addChild(node) : node;
      outermost = nodeAt(document, `${name} at rest`, { rotation, position }).addChild(keyed);
    }
    this.hang(outermost, entry);
    const rig = moves ? rigOf(this.stage.world.document.creations[entry.creation]) : undefined;
    const joints = rig ? this.jointsOf(name, rig) : [];
    if (rig) node.addChild(joints[0]);
    return { placed, node, keyed, rig, joints };
  }

  private jointsOf(name: string, { slots }: Rig): Node[] {
    const joints = [this.document.createNode(`${name} slots`)];
    for (const { name: own, parent, pivot } of slots) {
      const position = subtract(pivot, parent < 0 ? ORIGIN : slots[parent].pivot);
      const joint = nodeAt(this.document, own, { position });
      joints[parent + 1].addChild(joint);
      joints.push(joint);
    }
    return joints;
  }
}
