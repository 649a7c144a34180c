import type { Document, Primitive } from '@gltf-transform/core';

import { INFLUENCES, skinWeights } from '../../../shared/motion/skin-weights';
import { type Rig, slotNumber } from '../../../shared/motion/rig';
import type { Body } from '../format';
import { accessorOf } from './accessors';

/**
 * Binds a primitive of a skin to the joints of its creation's rig.
 * @param positions Of its vertices, in the creation's frame.
 */
export function bind(
  document: Document,
  primitive: Primitive,
  positions: Float32Array,
  { bending, slot: ridden }: Body,
  rig: Rig,
): void {
  const jointOf = bending!.members.map(({ slot }) => slotNumber(rig, slot ?? ridden) + 1);
  const { members, weights } = skinWeights(bending!, positions);
  const joints = new (rig.slots.length < 0x100 ? Uint8Array : Uint16Array)(members.length);
  const shares = new Float32Array(weights.length);
  weights.forEach((weight, i) => {
    if (weight === 0) return;
    // Two members can ride one slot, and glTF lets a vertex name a joint only once.
    let at = i - (i % INFLUENCES);
    while (shares[at] > 0 && joints[at] !== jointOf[members[i]]) at++;
    joints[at] = jointOf[members[i]];
    shares[at] += weight;
  });
  primitive
    .setAttribute('JOINTS_0', accessorOf(document, 'VEC4', joints))
    .setAttribute('WEIGHTS_0', accessorOf(document, 'VEC4', shares));
}
