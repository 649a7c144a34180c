/** The meshes on the GPU: each piece once, however many creations and placements use it. */
import { clusterCount, ROW_BYTES } from '../../../shared/mesh/levels/piece';
import { CHUNK } from '../../../shared/mesh/lattice';
import type {
  MeshChanges,
  MeshNode,
  SentPiece,
  ShownMesh,
} from '../../../shared/protocol/messages';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { type Block, Regions } from '../../gpu/regions';
import { GPU_SCENE_INVALID_REFERENCE as NONE } from '../../gpu/scene';
import { Table } from '../../gpu/table';
import type { Kit, Named } from '../kit';
import { jointsOf } from '../motion/joints';
import { Groups } from '../scene/groups';

/** Growing a page needs room for it twice, so none is as large as a binding might be. */
const PAGE_BYTES = 512 * 2 ** 20;
const LEAST_BYTES = 2 ** 20;

/** Stands for the error of a parent that is never chosen in its children's place. */
const ENDLESS = 3e38;

/** A mesh's nodes in the order that the shaders' `Geometry` wants. */
interface Arranged {
  readonly mesh: ShownMesh;
  /** Places in `mesh.nodes`. */
  readonly order: readonly number[];
  readonly wholeCount: number;
  /** For each part that has levels yet, the finest node that is all of it. */
  readonly roots: readonly MeshNode[];
  /** For each of `mesh.nodes`, unless that is the whole creation. */
  readonly parents: readonly (number | undefined)[];
}

/** Where a node's piece lies, and what it rides, as the shaders' `Node` has them. */
export type Place = Readonly<Record<'page' | 'address' | 'joint' | 'weightRows', number>>;

function arrange(mesh: ShownMesh): Arranged {
  const { nodes } = mesh;
  const children = new Map<number | undefined, number[]>();
  nodes.forEach(({ parent }, i) => children.get(parent)?.push(i) ?? children.set(parent, [i]));
  /** Of the nodes that each stand for all that these do, from the top down. */
  const chainOf = (tops: readonly number[] = []): number[] =>
    tops.length === 1 ? [tops[0], ...chainOf(children.get(tops[0]))] : [];
  const tops = children.get(undefined) ?? [];
  const whole = chainOf(tops);
  const roots = mesh.parts.flatMap(
    (_, part) => nodes[chainOf(tops.filter((i) => nodes[i].part === part)).at(-1)!] ?? [],
  );

  const parents = nodes.map(({ parent }) => (whole.includes(parent!) ? undefined : parent));
  const parentError = (i: number): number => nodes[parents[i]!]?.error ?? ENDLESS;
  const parts = [...nodes.keys()].filter((i) => !whole.includes(i));
  const order = [...whole, ...parts.sort((a, b) => parentError(b) - parentError(a))];
  return { mesh, order, wholeCount: whole.length, roots, parents };
}

function hasGlass({ parts }: ShownMesh): boolean {
  return parts.some(({ glass }) => glass !== undefined);
}

export class Geometries {
  /** Counts up, for the frame's reading. */
  uploadedBytes = 0;

  /** Whether any mesh has a part of glass. */
  holdGlass = false;

  /** Counts the changes of which meshes there are. */
  changes = 0;

  readonly groups = new Groups();

  private readonly regions: Regions;
  private readonly blocks = new Map<number, Block>();
  private readonly arranged = new Map<string, Arranged>();
  private readonly tables: Readonly<Record<'geometries' | 'nodes' | 'palettes', Table>>;
  /** What the tables were written for. */
  private written: { regions: number; groups: number; materials: unknown } | undefined;
  /** For each row of the table of nodes. */
  private rows: { mesh: ShownMesh; node: MeshNode }[] = [];

  constructor(
    private readonly kit: Kit,
    pageBytes = Math.min(
      PAGE_BYTES,
      kit.device.limits.maxStorageBufferBindingSize,
      kit.device.limits.maxBufferSize,
    ),
  ) {
    const { device } = kit;
    this.regions = new Regions(device, 'meshes', { pageBytes, leastBytes: LEAST_BYTES });
    const table = (label: string): Table => new Table(device, label);
    this.tables = {
      geometries: table('geometries'),
      nodes: table('nodes'),
      palettes: table('palettes'),
    };
  }

  get pages(): GPUBuffer[] {
    return this.regions.buffers;
  }

  /** Changes whenever pieces move. */
  get version(): number {
    return this.regions.version;
  }

  get bytes(): number {
    return Object.values(this.tables).reduce(
      (sum, table) => sum + table.buffer.size,
      this.regions.bytes,
    );
  }

  meshOf(creation: string): ShownMesh | undefined {
    return this.arranged.get(creation)?.mesh;
  }

  /** By its row, as the GPU knew it in the last frame. */
  nodeAt(row: number): { mesh: ShownMesh; node: MeshNode } {
    return this.rows[row];
  }

  /** See `Arranged.roots`. */
  rootsOf(creation: string): (MeshNode & Place)[] {
    const { roots = [], mesh } = this.arranged.get(creation) ?? {};
    return roots.map((node) => ({ ...node, ...this.placeOf(node, mesh!) }));
  }

  async add(pieces: readonly SentPiece[]): Promise<void> {
    const blocks = await this.regions.add(pieces.map(({ words }) => words));
    blocks.forEach((block, i) => {
      this.blocks.set(pieces[i].id, block);
      this.uploadedBytes += block.byteLength;
    });
  }

  /** Frees every piece that no mesh names. `trim` then gives the memory back. */
  change({ set, removed }: MeshChanges): void {
    for (const creation of removed) this.arranged.delete(creation);
    for (const mesh of set) this.arranged.set(mesh.creation, arrange(mesh));
    const named = new Set<number>();
    for (const { mesh } of this.arranged.values())
      for (const { piece } of mesh.nodes) named.add(piece);
    for (const [id, block] of this.blocks) {
      if (named.has(id)) continue;
      this.regions.free(block);
      this.blocks.delete(id);
    }
    this.holdGlass = [...this.arranged.values()].some(({ mesh }) => hasGlass(mesh));
    this.written = undefined;
    this.changes++;
  }

  /** The words of these pieces, as they are now. */
  read(pieces: readonly number[]): Promise<Uint32Array[]> {
    return this.regions.read(pieces.map((piece) => this.blocks.get(piece)!));
  }

  trim(): Promise<void> {
    return this.regions.trim();
  }

  /** @param materials The number of each of the world's materials, by name. */
  importToGraph(graph: GPUCommandGraph, materials: ReadonlyMap<string | undefined, number>): Named {
    const { written, regions, groups, tables } = this;
    if (
      written?.regions !== regions.version ||
      written.groups !== groups.names.length ||
      written.materials !== materials
    ) {
      this.writeTables(materials);
      this.written = { regions: regions.version, groups: groups.names.length, materials };
    }
    return {
      geometries: graph.importBuffer(tables.geometries.buffer),
      nodes: graph.importBuffer(tables.nodes.buffer),
      palettes: graph.importBuffer(tables.palettes.buffer),
    };
  }

  destroy(): void {
    this.regions.destroy();
    for (const table of Object.values(this.tables)) table.destroy();
  }

  placeOf({ piece, part, weightRows = 0 }: MeshNode, mesh: ShownMesh): Place {
    const { page, byteOffset } = this.blocks.get(piece)!;
    return {
      page,
      address: byteOffset / ROW_BYTES,
      joint: jointsOf(mesh).ofParts[part],
      weightRows,
    };
  }

  private writeTables(materials: ReadonlyMap<string | undefined, number>): void {
    const nodes: object[] = [];
    const palettes: number[] = [];
    this.rows = [];
    const geometries = this.groups.names.map((creation) => {
      const firstNode = nodes.length;
      const arranged = this.arranged.get(creation);
      if (!arranged) return { firstNode, nodeCount: 0, wholeCount: 0, nearest: 0, hasGlass: 0 };
      const { mesh, order, wholeCount, parents } = arranged;
      const firstMaterials = mesh.parts.map(({ palette }) => {
        // A mesh that stands in for a newer one may name a material that is gone.
        for (const name of palette) palettes.push(materials.get(name) ?? 0);
        return palettes.length - palette.length;
      });
      const rowOf = new Map<number | undefined, number>(
        order.map((node, i) => [node, firstNode + i]),
      );
      for (const i of order) {
        const node = mesh.nodes[i];
        this.rows.push({ mesh, node });
        nodes.push({
          least: node.bounds.min,
          greatest: node.bounds.max,
          error: node.error,
          level: node.level,
          parent: rowOf.get(parents[i]) ?? NONE,
          parentError: mesh.nodes[parents[i]!]?.error ?? ENDLESS,
          clusterCount: clusterCount(node),
          palette: firstMaterials[node.part],
          isTwoSided: Number(mesh.parts[node.part].isTwoSided),
          glass: materials.get(mesh.parts[node.part].glass) ?? 0,
          ...this.placeOf(node, mesh),
        });
      }
      const nearest = CHUNK * Math.max(...mesh.parts.map(({ cell }) => cell));
      return {
        firstNode,
        nodeCount: order.length,
        wholeCount,
        nearest,
        hasGlass: Number(hasGlass(mesh)),
      };
    });
    const { structs } = this.kit;
    this.uploadedBytes +=
      this.tables.geometries.write(structs.pack('Geometry', geometries)) +
      this.tables.nodes.write(structs.pack('Node', nodes)) +
      this.tables.palettes.write(Uint32Array.from(palettes));
  }
}
