/**
 * Keeps bakes on disk. A manifest is found by the hash of its creation's geometry, the sampler and the
 * bake's identity, so an unchanged creation opens with no pruning. A changed one starts from the last
 * bake under its name, as an edit starts from the last version, and shares that one's packs.
 */
import { join, resolve } from 'node:path';

import { jsonOf } from '../../shared/document/creation-json';
import { geometryOf } from '../../shared/document/geometry';
import type { Creation } from '../../shared/document/schema';
import { rounded } from '../../shared/wording';
import type { Bake, Start } from '../bake/bake';
import { areRelated } from '../bake/likeness';
import { cacheFolder } from '../home';
import {
  conditionChanges,
  type Conditions,
  GONE,
  identityChange,
  lostChange,
  NEW,
  shapeChanges,
} from './changes';
import { inTermsOf } from './earlier';
import { type Identity, ownIdentity } from './identity';
import { type Manifest, manifestOf, restoreChunks, restoreLevels } from './manifest';
import type { Change, Miss } from './miss';
import { DEFAULT_CACHE_MEGABYTES, type StoreOptions } from './options';
import { packedBytes, Packs } from './packs';
import { hashOf, Shelf } from './shelf';
import { leaveUnread } from './unread-levels';

/** The last bake under a name. Every build reads these, to say why it has no use for another's. */
interface Latest extends Conditions {
  readonly manifest: string;
}

const keyOfLatest = (name: string, conditions?: Conditions): string =>
  hashOf(`latest ${JSON.stringify([name, conditions])}`);
const keyOfCreation = (manifest: string): string => hashOf(`creation ${manifest}`);

export class MeshStore {
  readonly shelf: Shelf;
  readonly identity = ownIdentity();
  /** The last for each creation. */
  readonly misses = new Map<string, Miss>();

  private readonly packs: Packs;
  private readonly geometries = new WeakMap<Creation, string>();
  /** By key, of the manifests that were read with nothing lost: how many level nodes they list. */
  private readonly intact = new Map<string, number>();
  /** For each bake: how many level nodes it had when it was saved, by its name. */
  private readonly saved = new WeakMap<Bake, Map<string, number>>();
  private saving: Promise<void> = Promise.resolve();

  constructor(private readonly options: StoreOptions) {
    const { cacheDir, cacheSize = DEFAULT_CACHE_MEGABYTES } = options;
    this.shelf = new Shelf(join(resolve(cacheDir ?? cacheFolder()), 'meshes'), 1e6 * cacheSize);
    this.packs = new Packs(this.shelf);
    // Whatever needs it reports the failure.
    this.identity.catch(() => undefined);
  }

  /** @param sampler A `Sampler`'s key. */
  async load(name: string, creation: Creation, sampler = 'cpu'): Promise<Start | undefined> {
    const { shelf, packs } = this;
    const conditions = await this.conditionsOf(creation, sampler);
    const key = this.keyOf(creation, conditions);
    const exact = await shelf.read<Manifest>(key);
    if (exact) return this.reopen(name, creation, key, exact);

    const usable = await shelf.read<Latest>(keyOfLatest(name, conditions));
    const latest = usable ?? (await shelf.read<Latest>(keyOfLatest(name)));
    if (!latest) return void this.missed(name, [NEW]);
    const json = await shelf.read<string>(keyOfCreation(latest.manifest));
    const earlier = json === undefined ? json : inTermsOf(creation, JSON.parse(json) as Creation);
    const changes = conditionChanges(latest, conditions);
    if (latest.identity !== conditions.identity)
      changes.unshift(identityChange(await shelf.read(latest.identity), await this.identity));
    if (earlier) changes.push(...shapeChanges(earlier, creation));
    this.missed(name, changes.length > 0 ? changes : [GONE]);

    if (!usable || !earlier || !areRelated(earlier, creation)) return undefined;
    const last = await shelf.read<Manifest>(usable.manifest);
    if (!last) return undefined;
    const start = await restoreChunks(last, packs, earlier);
    await restoreLevels(last, packs, start.table);
    return start;
  }

  /** One at a time. What cannot be written is baked again when it is next needed. */
  save(name: string, bake: Bake): Promise<void> {
    return (this.saving = this.saving.then(async () => {
      const nodes = bake.levels.nodes?.length ?? 0;
      const saved = this.saved.get(bake) ?? new Map<string, number>();
      if (saved.get(name) === nodes) return;
      const isWritten = [...saved.values()].includes(nodes);
      this.saved.set(bake, saved.set(name, nodes));
      await this.write(name, bake, isWritten);
      await this.shelf.trim();
    }));
  }

  private async reopen(
    name: string,
    creation: Creation,
    key: string,
    manifest: Manifest,
  ): Promise<Start> {
    const start = await restoreChunks(manifest, this.packs, creation);
    const { table, lost } = start;
    const readLevels = async (): Promise<void> => {
      const lostParts = lost.length + (await restoreLevels(manifest, this.packs, table));
      if (lostParts === 0) return;
      this.intact.delete(key);
      this.missed(name, [lostChange(lostParts)]);
    };
    this.intact.set(key, manifest.nodes.length);
    if (this.options.defersLevels && lost.length === 0) leaveUnread(table.chunks, readLevels);
    else await readLevels();
    return start;
  }

  private async conditionsOf({ cell }: Creation, sampler: string): Promise<Conditions> {
    return { identity: (await this.identity).digest, sampler, cell };
  }

  private keyOf(creation: Creation, conditions: Conditions): string {
    if (!this.geometries.has(creation)) this.geometries.set(creation, hashOf(geometryOf(creation)));
    return hashOf(`manifest ${JSON.stringify(conditions)} ${this.geometries.get(creation)}`);
  }

  private missed(creation: string, changes: readonly Change[]): void {
    this.misses.set(creation, { creation, changes });
    this.options.onMiss?.({ creation, changes });
  }

  /** @param isWritten Whether it lacks only this name. */
  private async write(name: string, bake: Bake, isWritten: boolean): Promise<void> {
    const { shelf } = this;
    const { creation, chunks, levels } = bake;
    const conditions = await this.conditionsOf(creation, await bake.sampler.key());
    const key = this.keyOf(creation, conditions);
    const pieces = levels.nodes?.map(({ piece }) => piece) ?? [];
    const isCurrent = isWritten || (this.intact.get(key) ?? -1) >= pieces.length;
    if (!isCurrent || !(await shelf.touch(key))) {
      const bytes = packedBytes([...chunks, ...pieces]);
      // It would only drive out all else, and then itself.
      if (bytes > shelf.room) {
        const detail = `its ${rounded(bytes / 1e6)} MB do not fit in the store. Raise --cache-size`;
        return this.missed(name, [{ part: 'size', detail }]);
      }
      const manifest = await manifestOf(bake, this.packs, key);
      if (!manifest || !(await shelf.write(manifest, key))) return;
    }

    if (!isCurrent || !(await shelf.touch(keyOfCreation(key))))
      await shelf.write(jsonOf(creation), keyOfCreation(key));
    if (!(await shelf.read<Identity>(conditions.identity)))
      await shelf.write(await this.identity, conditions.identity);
    const latest: Latest = { ...conditions, manifest: key };
    for (const pointer of [keyOfLatest(name, conditions), keyOfLatest(name)])
      if ((await shelf.read<Latest>(pointer))?.manifest !== key) await shelf.write(latest, pointer);
  }
}
