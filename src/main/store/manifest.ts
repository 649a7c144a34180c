/** What the store keeps of one bake. The bytes of its chunks and pieces lie apart, in packs. */
import { paletteOf } from '../../shared/document/palette';
import type { Creation } from '../../shared/document/schema';
import { listOf, Sources } from '../../shared/document/sources';
import type { Chunk } from '../../shared/mesh/chunk';
import { restoreHierarchy } from '../../shared/mesh/levels/hierarchy';
import type { Piece } from '../../shared/mesh/levels/piece';
import type { ThinFeature } from '../../shared/mesh/thin-features';
import type { Bake, Start } from '../bake/bake';
import { ChunkTable, type Entry, type Findings } from '../bake/chunk-table';
import type { ProgramFacts } from '../bake/jobs';
import type { Packed, Packs } from './packs';

interface StoredEntry extends Pick<Entry, 'origin'> {
  /** Missing where there are no triangles. */
  readonly chunk: Packed | undefined;
  readonly findings: Omit<Findings, 'thin'> & { readonly thin: readonly ThinFeature[] };
}

interface StoredNode {
  readonly piece: Packed;
  readonly distance: number;
  readonly error: number;
}

export interface Manifest {
  readonly facts: ProgramFacts;
  readonly entries: readonly StoredEntry[];
  /** Empty if no levels were made. */
  readonly nodes: readonly StoredNode[];
}

/** Writes the bake's packs. Nothing if the disk refuses. */
export async function manifestOf(
  { creation, table, facts, levels }: Bake,
  packs: Packs,
  key: string,
): Promise<Manifest | undefined> {
  const nodes = levels.nodes ?? [];
  const chunks = await packs.write(table.chunks, key);
  const pieces = await packs.write(chunks ? nodes.map(({ piece }) => piece) : [], key);
  if (!chunks || !pieces) return undefined;
  const sources = new Sources(listOf(creation));
  let next = 0;
  return {
    facts: facts!,
    entries: table.entries.map(({ origin, chunk, findings }) => ({
      origin,
      chunk: chunk && chunks[next++],
      findings: {
        ...findings!,
        thin: findings!.thin.map(({ node, ...at }) => ({ ...at, source: sources.numberOf(node)! })),
      },
    })),
    nodes: nodes.map(({ distance, error }, i) => ({ piece: pieces[i], distance, error })),
  };
}

/** @param creation Any with the manifest's geometry. */
export async function restoreChunks(
  { facts, entries }: Manifest,
  packs: Packs,
  creation: Creation,
): Promise<Required<Start>> {
  const values = await packs.read(entries.flatMap(({ chunk }) => chunk ?? []));
  const table = new ChunkTable();
  const lost: Entry['origin'][] = [];
  let sources: Sources | undefined;
  for (const { origin, chunk: place, findings } of entries) {
    const thin = findings.thin.map(({ source, ...at }) => ({
      ...at,
      node: (sources ??= new Sources(listOf(creation))).nodes[source],
    }));
    const chunk = place && (values.get(place) as Chunk | undefined);
    table.set({ origin, chunk, findings: { ...findings, thin } });
    if (place && !chunk) lost.push(origin);
  }
  return { creation, table, facts: { ...facts, palette: paletteOf(creation.shapes) }, lost };
}

/** Makes them known above the chunks that were restored. Gives how many of their pieces are lost. */
export async function restoreLevels(
  { entries, nodes }: Manifest,
  packs: Packs,
  table: ChunkTable,
): Promise<number> {
  if (nodes.length === 0) return 0;
  const values = await packs.read(nodes.map(({ piece }) => piece));
  restoreHierarchy(
    entries.flatMap(({ origin, chunk }) => (chunk ? (table.get(origin)!.chunk ?? { origin }) : [])),
    nodes.map((node) => {
      const piece = values.get(node.piece) as Piece | undefined;
      return piece && { ...node, piece };
    }),
  );
  return nodes.length - values.size;
}
