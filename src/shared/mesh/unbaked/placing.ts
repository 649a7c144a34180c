/** A `mesh` node with `"bake": false` is its file's own triangles. This finds where they stand. */
import { type Digests, heldDigests } from '../../assets/digests';
import type { FileNode } from '../../assets/file-nodes';
import type { Triangles } from '../../assets/meshes/triangles';
import { unbakedChainOf } from '../../document/bake-groups';
import type { Creation } from '../../document/schema';
import { MODIFIERS, named } from '../../field/registry';
import { type Affine, affineOf, compose, IDENTITY } from '../../geometry/affine';
import { FILE_LIMITS, LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { counted, quoted } from '../../wording';

export interface Placing {
  readonly triangles: Triangles;
  /** From the file's frame to the creation's. */
  readonly copies: readonly Affine[];
}

/** Refuses a modifier that needs a field, and too many copies. The file must be digested. */
export function placingOf(solid: Creation): Placing {
  const chain = unbakedChainOf(solid)!;
  const { digest = '', unread } = chain.at(-1) as FileNode;
  const triangles = heldDigests.get(digest) as Digests['triangles'] | undefined;
  if (!triangles) throw new Refusal(unread ?? 'the file of a mesh has not been read');
  const most = Math.min(FILE_LIMITS.triangles / (triangles.indices.length / 3), LIMITS.repeatCount);
  let copies = [IDENTITY];
  const within = (outer: readonly Affine[]): Affine[] =>
    outer.flatMap((each) => copies.map((copy) => compose(each, copy)));
  for (const node of chain.toReversed()) {
    for (const modifier of node.modifiers ?? []) {
      const definition = named(MODIFIERS, 'modifier', modifier.op);
      if (definition.kind !== 'copy') {
        throw new Refusal(
          `${quoted(modifier.op)} needs a field, and an unbaked mesh has none. Remove it, or "bake": false.`,
        );
      }
      const all = definition.all(modifier);
      if (all.isEndless || all.count * copies.length > most) {
        throw new Refusal(
          `${quoted(modifier.op)} makes too many copies: an unbaked mesh has at most ` +
            `${LIMITS.repeatCount.toLocaleString('en-US')}, with ${counted(FILE_LIMITS.triangles, 'triangle')} ` +
            'in all. Use placements for them.',
        );
      }
      copies = within(all.list());
    }
    copies = within([affineOf(node)]);
  }
  return { triangles, copies };
}
