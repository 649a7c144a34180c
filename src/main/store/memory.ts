/**
 * Finds the chunks of a creation among those in memory: a bake of the same geometry that is still
 * wanted, or one that no longer is. The latter are kept within a budget, and the oldest goes first.
 */
import { paletteOf } from '../../shared/document/palette';
import type { Creation } from '../../shared/document/schema';
import { listOf, Sources } from '../../shared/document/sources';
import { byteCount, type Chunk } from '../../shared/mesh/chunk';
import { type LevelNode, restoreHierarchy } from '../../shared/mesh/levels/hierarchy';
import type { Piece } from '../../shared/mesh/levels/piece';
import type { Bake, Start } from '../bake/bake';
import type { Base } from '../bake/chunk-work';
import { geometryMarkOf, sameGeometry } from '../bake/likeness';
import type { Sampler } from '../sampler/sampler';
import { DEFAULT_MEMORY_MEGABYTES, type StoreOptions } from './options';

/** What a kept bake costs for each of its chunks and level nodes, though it shares their triangles. */
const BYTES_PER_PART = 200;
const BYTES_PER_NODE = 8;

type Part = Chunk | Piece;

/** Less than a `Bake`, which also holds what its threads were told. */
interface Kept extends Base {
  readonly sampler: Sampler;
  readonly nodes: readonly LevelNode[] | undefined;
}

function keptOf({ creation, sampler, table, facts, levels }: Bake): Kept {
  return { creation, sampler, table, facts: facts!, nodes: levels.nodes };
}

function partsOf({ table, nodes = [] }: Kept): Part[] {
  return [...table.chunks, ...nodes.map(({ piece }) => piece)];
}

function bytesOf(part: Part): number {
  return 'words' in part ? part.words.byteLength : byteCount([part]);
}

/** The same chunks for a creation of the same geometry, with its own shapes and materials named. */
function relabelled(base: Kept, creation: Creation): Start {
  const table = base.table.copy();
  const [before, after] = [base.creation, creation].map((each) => new Sources(listOf(each)));
  for (const entry of base.table.entries) {
    if (!entry.findings?.thin.length) continue;
    const thin = entry.findings.thin.map((feature) => {
      const number = before.numberOf(feature.node);
      return number === undefined ? feature : { ...feature, node: after.nodes[number] };
    });
    table.set({ ...entry, findings: { ...entry.findings, thin } });
  }
  // Later edits have put their own nodes above some of these chunks.
  if (base.nodes) restoreHierarchy(table.chunks, base.nodes);
  return { creation, table, facts: { ...base.facts, palette: paletteOf(creation.shapes) } };
}

export class BakeMemory {
  readonly mostBytes: number;

  private inUse: ReadonlySet<Bake> = new Set();
  private inUseByMark: Map<number, Bake[]> | undefined;
  /** The oldest first. */
  private readonly retired = new Set<Kept>();
  private readonly retiredByMark = new Map<number, Set<Kept>>();
  /** How many retired bakes hold each. Successive versions share nearly all. */
  private readonly holders = new Map<Part, number>();
  private retiredBytes = 0;

  constructor({ cache, cacheMemory }: StoreOptions) {
    this.mostBytes = 1e6 * (cacheMemory ?? (cache === false ? 0 : DEFAULT_MEMORY_MEGABYTES));
  }

  /** Of the retired bakes, and what they hold that no bake in use does. */
  get usage(): { bakes: number; bytes: number } {
    return { bakes: this.retired.size, bytes: this.retiredBytes - this.sharedBytes(this.used()) };
  }

  /** @param bakes All that are wanted, being baked or shown. Any other is retired. */
  use(bakes: ReadonlySet<Bake>): void {
    const left = [...this.inUse].filter((bake) => bake.state === 'baked' && !bakes.has(bake));
    this.inUse = bakes;
    this.inUseByMark = undefined;
    if (this.mostBytes > 0) for (const bake of left) this.retire(keptOf(bake));
    if (this.retiredBytes <= this.mostBytes) return;
    const used = this.used();
    let spare = this.retiredBytes - this.sharedBytes(used);
    for (const oldest of this.retired) {
      if (spare <= this.mostBytes) break;
      spare -= this.forget(oldest, used);
    }
  }

  /** It may wait for an earlier bake of the same geometry. */
  async startFor({ id, creation, sampler }: Bake): Promise<Start | undefined> {
    const kept = this.retiredLike(creation, sampler);
    if (kept) return { ...relabelled(kept, creation), lost: [] };
    if (this.inUse.size < 2) return undefined;
    for (const twin of this.inUseLike(creation)) {
      if (twin.id >= id || twin.sampler !== sampler) continue;
      await twin.meshed;
      if (!twin.isWhole) continue;
      const start = relabelled(keptOf(twin), creation);
      // One that was only patched is finished as an edit is.
      return twin.state === 'baked' ? { ...start, lost: [] } : start;
    }
    return undefined;
  }

  private retiredLike(creation: Creation, sampler: Sampler): Kept | undefined {
    if (this.retired.size === 0) return undefined;
    const marked = this.retiredByMark.get(geometryMarkOf(creation)) ?? [];
    return [...marked].find(
      (kept) => kept.sampler === sampler && sameGeometry(kept.creation, creation),
    );
  }

  private *inUseLike(creation: Creation): Generator<Bake> {
    if (!this.inUseByMark) {
      this.inUseByMark = new Map();
      for (const bake of this.inUse) {
        const mark = geometryMarkOf(bake.creation);
        if (!this.inUseByMark.get(mark)?.push(bake)) this.inUseByMark.set(mark, [bake]);
      }
    }
    for (const bake of this.inUseByMark.get(geometryMarkOf(creation)) ?? [])
      if (sameGeometry(bake.creation, creation)) yield bake;
  }

  private retire(kept: Kept): void {
    const twin = this.retiredLike(kept.creation, kept.sampler);
    if (twin) this.forget(twin, new Set());
    const mark = geometryMarkOf(kept.creation);
    this.retired.add(kept);
    this.retiredByMark.set(mark, (this.retiredByMark.get(mark) ?? new Set()).add(kept));
    this.retiredBytes += overheadOf(kept);
    for (const part of partsOf(kept)) {
      const count = this.holders.get(part) ?? 0;
      if (count === 0) this.retiredBytes += bytesOf(part);
      this.holders.set(part, count + 1);
    }
  }

  /** Gives the bytes that this frees. */
  private forget(kept: Kept, used: ReadonlySet<Part>): number {
    const mark = geometryMarkOf(kept.creation);
    const marked = this.retiredByMark.get(mark)!;
    this.retired.delete(kept);
    marked.delete(kept);
    if (marked.size === 0) this.retiredByMark.delete(mark);
    let freed = overheadOf(kept);
    this.retiredBytes -= freed;
    for (const part of partsOf(kept)) {
      const count = this.holders.get(part)! - 1;
      this.holders.set(part, count);
      if (count > 0) continue;
      this.holders.delete(part);
      this.retiredBytes -= bytesOf(part);
      if (!used.has(part)) freed += bytesOf(part);
    }
    return freed;
  }

  private used(): Set<Part> {
    return new Set([...this.inUse].flatMap((bake) => partsOf(keptOf(bake))));
  }

  private sharedBytes(used: ReadonlySet<Part>): number {
    return [...used].reduce((sum, part) => sum + (this.holders.has(part) ? bytesOf(part) : 0), 0);
  }
}

function overheadOf({ creation, table, nodes = [] }: Kept): number {
  const parts = table.entries.length + nodes.length;
  return BYTES_PER_PART * parts + BYTES_PER_NODE * creation.shapes.length;
}
