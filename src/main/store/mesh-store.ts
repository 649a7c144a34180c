/**
 * Keeps bakes on disk. A manifest is found by its creation's hash, so an unchanged creation opens with
 * no pruning. A changed one starts from the last bake under its name, as an edit starts from the last
 * version, and shares with it the files of all that did not change.
 */
import { basename, join, resolve } from 'node:path';

import { settingsOf } from '../../shared/document/creation-delta';
import { jsonOf } from '../../shared/document/creation-json';
import type { Creation } from '../../shared/document/schema';
import { listOf, Sources } from '../../shared/document/sources';
import type { Chunk } from '../../shared/mesh/chunk';
import { restoreHierarchy } from '../../shared/mesh/levels/hierarchy';
import type { Piece } from '../../shared/mesh/levels/piece';
import type { Bake, Start } from '../bake/bake';
import { ChunkTable } from '../bake/chunk-table';
import { areRelated } from '../bake/likeness';
import workerPath from '../bake/worker?modulePath';
import { cacheFolder } from '../home';
import type { Manifest } from './manifest';
import { DEFAULT_CACHE_MEGABYTES, type StoreOptions } from './options';
import { hashOf, inTurns, Shelf } from './shelf';

/** Raise the number when `Manifest` changes. The worker's name holds the hash of all the code that bakes. */
const VERSION = `1 cpu ${basename(workerPath)}`;

const keyOfContent = (json: string): string => hashOf(`${VERSION} creation ${json}`);
const keyOfName = (name: string, cell: number): string => hashOf(`${VERSION} name ${cell} ${name}`);

/** The stored creation, made of the present one's own nodes wherever they say the same. */
function sharingNodes(json: string, present: Creation): Creation {
  const stored = JSON.parse(json) as Creation;
  const nodes = new Map<string, Creation['shapes']>();
  for (const node of present.shapes.toReversed())
    if (!nodes.get(jsonOf(node))?.push(node)) nodes.set(jsonOf(node), [node]);
  const shapes = stored.shapes.map((node) => nodes.get(jsonOf(node))?.pop() ?? node);
  return { ...(settingsOf(stored) === settingsOf(present) ? present : stored), shapes };
}

export class MeshStore {
  private readonly shelf: Shelf;
  /** Of the chunks and pieces that have been read or written. */
  private readonly keys = new WeakMap<object, string>();
  /** How many level nodes each bake had when it was saved. */
  private readonly saved = new WeakMap<Bake, number>();
  private saving: Promise<void> = Promise.resolve();

  constructor({ cacheDir, cacheSize = DEFAULT_CACHE_MEGABYTES }: StoreOptions) {
    this.shelf = new Shelf(join(resolve(cacheDir ?? cacheFolder()), 'meshes'), 1e6 * cacheSize);
  }

  async load(name: string, creation: Creation): Promise<Start | undefined> {
    const { shelf } = this;
    const exact = await shelf.read<Manifest>(keyOfContent(jsonOf(creation)));
    if (exact) return this.restore(exact, creation);
    const key = await shelf.read<string>(keyOfName(name, creation.cell));
    const last = key === undefined ? undefined : await shelf.read<Manifest>(key);
    if (!last) return undefined;
    const earlier = sharingNodes(last.creation, creation);
    return areRelated(earlier, creation) ? this.restore(last, earlier) : undefined;
  }

  /** One at a time. What cannot be written is baked again when it is next needed. */
  save(name: string, bake: Bake): Promise<void> {
    return (this.saving = this.saving.then(async () => {
      const nodes = bake.levels.nodes?.length ?? 0;
      if (this.saved.get(bake) === nodes) return;
      this.saved.set(bake, nodes);
      await this.write(name, bake);
      await this.shelf.trim();
    }));
  }

  private async restore({ facts, entries, nodes }: Manifest, creation: Creation): Promise<Start> {
    const filled = entries.filter(({ chunk }) => chunk !== undefined);
    const chunks = await inTurns(filled, ({ chunk }) => this.fetch<Chunk>(chunk!));
    const builts = await inTurns(nodes, async (node) => {
      const piece = await this.fetch<Piece>(node.piece);
      return piece && { ...node, piece };
    });
    if (nodes.length > 0)
      restoreHierarchy(
        chunks.map((chunk, i) => chunk ?? { origin: filled[i].origin }),
        builts,
      );

    const chunkOf = new Map(filled.map((entry, i) => [entry, chunks[i]]));
    const sources = new Sources(listOf(creation));
    const table = new ChunkTable();
    for (const entry of entries) {
      const { origin, bricks, instructions } = entry;
      const thin = entry.thin.map(({ source, ...at }) => ({ ...at, node: sources.nodes[source] }));
      table.set({ origin, chunk: chunkOf.get(entry), findings: { thin, bricks, instructions } });
    }
    const lost = filled.filter((_, i) => !chunks[i]).map(({ origin }) => origin);
    return { creation, table, facts, lost };
  }

  private async fetch<Value extends object>(key: string): Promise<Value | undefined> {
    const value = await this.shelf.read<Value>(key);
    if (value) this.keys.set(value, key);
    return value;
  }

  private async write(name: string, { creation, table, facts, levels }: Bake): Promise<void> {
    const { shelf, keys } = this;
    const nodes = levels.nodes ?? [];
    let hasFailed = false;
    await inTurns([...table.chunks, ...nodes.map(({ piece }) => piece)], async (value) => {
      if (hasFailed || (keys.has(value) && (await shelf.touch(keys.get(value)!)))) return;
      const key = await shelf.write(value);
      if (key) keys.set(value, key);
      else hasFailed = true;
    });
    if (hasFailed) return;

    const sources = new Sources(listOf(creation));
    const manifest: Manifest = {
      creation: jsonOf(creation),
      facts: facts!,
      entries: table.entries.map(({ origin, chunk, findings }) => ({
        ...findings!,
        origin,
        chunk: chunk && keys.get(chunk),
        thin: findings!.thin.map(({ node, ...at }) => ({ ...at, source: sources.numberOf(node)! })),
      })),
      nodes: nodes.map(({ piece, distance, error }) => ({
        piece: keys.get(piece)!,
        distance,
        error,
      })),
    };
    const key = await shelf.write(manifest, keyOfContent(manifest.creation));
    if (key) await shelf.write(key, keyOfName(name, creation.cell));
  }
}
