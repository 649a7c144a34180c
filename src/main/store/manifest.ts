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

/**
 * Reads a bake back, and makes its levels known.
 * @param creation Any with the manifest's geometry.
 */
export async function restored(
  { facts, entries, nodes }: Manifest,
  packs: Packs,
  creation: Creation,
): Promise<{ start: Start; lostParts: number }> {
  const filled = entries.filter(({ chunk }) => chunk !== undefined);
  const places = [...filled.map(({ chunk }) => chunk!), ...nodes.map(({ piece }) => piece)];
  const values = await packs.read(places);
  const chunkOf = ({ chunk }: StoredEntry): Chunk | undefined =>
    chunk && (values.get(chunk) as Chunk | undefined);
  if (nodes.length > 0) {
    restoreHierarchy(
      filled.map((entry) => chunkOf(entry) ?? { origin: entry.origin }),
      nodes.map((node) => {
        const piece = values.get(node.piece) as Piece | undefined;
        return piece && { ...node, piece };
      }),
    );
  }

  let sources: Sources | undefined;
  const table = new ChunkTable();
  for (const entry of entries) {
    const thin = entry.findings.thin.map(({ source, ...at }) => ({
      ...at,
      node: (sources ??= new Sources(listOf(creation))).nodes[source],
    }));
    table.set({ ...entry, chunk: chunkOf(entry), findings: { ...entry.findings, thin } });
  }
  const lost = filled.filter((entry) => !chunkOf(entry)).map(({ origin }) => origin);
  return {
    start: { creation, table, facts: { ...facts, palette: paletteOf(creation.shapes) }, lost },
    lostParts: places.length - values.size,
  };
}
