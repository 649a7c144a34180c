/**
 * Chunks and pieces on disk. A pack is the bytes of many values' typed arrays, end to end and nothing
 * else; what they mean is in the manifest. They are read straight into the arrays that will hold them.
 * Each array has a buffer of its own, since sending a view to a thread copies all that lies under it.
 */
import { type FileHandle, open } from 'node:fs/promises';
import { crc32 } from 'node:zlib';

import { hashOf, inTurns, type Shelf } from './shelf';

/** A bake is cut into about this many packs, within these sizes. They are read side by side. */
const PACKS = 8;
const PACK_BYTES = { least: 2 ** 17, most: 2 ** 23 };

/** As many as one call takes, on any system. */
const ARRAYS_PER_READ = 1024;

/** What a bake uses of a pack is written anew once it is less than this share, so the rest can go. */
const LEAST_USED = 1 / 2;

type ArrayType = new (buffer: ArrayBufferLike) => ArrayBufferView;

/** Where a value lies. It is plain data. */
export interface Packed {
  readonly pack: string;
  readonly packBytes: number;
  readonly at: number;
  readonly checksum: number;
  /** Each of its typed arrays, in the pack's order. */
  readonly arrays: readonly (readonly [key: string, type: string, bytes: number])[];
  readonly otherKeys: object;
}

function arraysOf(value: object): [string, ArrayBufferView][] {
  return Object.entries(value).filter((entry): entry is [string, ArrayBufferView] =>
    ArrayBuffer.isView(entry[1]),
  );
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function checksumOf(parts: readonly Uint8Array[]): number {
  return parts.reduce((sum, part) => (part.length > 0 ? crc32(part, sum) : sum), 0);
}

export function packedBytes(values: readonly object[]): number {
  return values.flatMap(arraysOf).reduce((sum, [, array]) => sum + array.byteLength, 0);
}

function endOf({ at, arrays }: Packed): number {
  return arrays.reduce((end, [, , bytes]) => end + bytes, at);
}

function byPack(places: Iterable<Packed>): Packed[][] {
  const packs = new Map<string, Packed[]>();
  for (const place of places)
    if (!packs.get(place.pack)?.push(place)) packs.set(place.pack, [place]);
  return [...packs.values()];
}

/** Values that lie next to each other, few enough for one read. */
function runsOf(places: readonly Packed[]): Packed[][] {
  const runs: Packed[][] = [];
  let [end, arrays] = [-1, 0];
  for (const place of places.toSorted((a, b) => a.at - b.at)) {
    arrays += place.arrays.length;
    if (place.at !== end || arrays > ARRAYS_PER_READ) {
      runs.push([]);
      arrays = place.arrays.length;
    }
    runs[runs.length - 1].push(place);
    end = endOf(place);
  }
  return runs;
}

export class Packs {
  /** Of the values that have been read or written. */
  private readonly places = new WeakMap<object, Packed>();

  constructor(private readonly shelf: Shelf) {}

  /** Those that are gone or damaged are missing. */
  async read(places: readonly Packed[]): Promise<Map<Packed, object>> {
    const values = new Map<Packed, object>();
    const readPack = async (own: readonly Packed[]): Promise<void> => {
      const file = await open(this.shelf.pathOf(own[0].pack));
      try {
        for (const run of runsOf(own)) await this.readRun(file, run, values);
      } finally {
        await Promise.all([file.close(), this.shelf.touch(own[0].pack)]);
      }
    };
    await inTurns(byPack(places), (own) => readPack(own).catch(() => undefined));
    return values;
  }

  /**
   * Writes those that are not on disk yet. Nothing if the disk refuses.
   * @param owner Tells these packs from those of any other bake.
   */
  async write(values: readonly object[], owner: string): Promise<Packed[] | undefined> {
    const kept = new Set<string>();
    await inTurns(byPack(values.flatMap((value) => this.places.get(value) ?? [])), async (own) => {
      const [{ pack, packBytes }] = own;
      const used = own.reduce((sum, place) => sum + endOf(place) - place.at, 0);
      if (used >= LEAST_USED * packBytes && (await this.shelf.touch(pack))) kept.add(pack);
    });
    const fresh = values.filter((value) => !kept.has(this.places.get(value)?.pack ?? ''));
    const { least, most } = PACK_BYTES;
    const size = Math.min(Math.max(packedBytes(values) / PACKS, least), most);
    for (let first = 0, end = 0; first < fresh.length; first = end) {
      for (let bytes = 0; end < fresh.length && bytes < size; end++)
        bytes += packedBytes([fresh[end]]);
      if (!(await this.writePack(fresh.slice(first, end), owner))) return undefined;
    }
    return values.map((value) => this.places.get(value)!);
  }

  private async readRun(
    file: FileHandle,
    run: readonly Packed[],
    values: Map<Packed, object>,
  ): Promise<void> {
    const parts = run.map(({ arrays }) => arrays.map(([, , size]) => Buffer.allocUnsafeSlow(size)));
    const { bytesRead } = await file.readv(parts.flat(), run[0].at);
    run.forEach((place, i) => {
      if (endOf(place) > run[0].at + bytesRead || checksumOf(parts[i]) !== place.checksum) return;
      const value: Record<string, unknown> = { ...place.otherKeys };
      place.arrays.forEach(([key, type], j) => {
        value[key] = new (Reflect.get(globalThis, type) as ArrayType)(parts[i][j].buffer);
      });
      values.set(place, value);
      this.places.set(value, place);
    });
  }

  private async writePack(values: readonly object[], owner: string): Promise<boolean> {
    const parts = values.map((value) => arraysOf(value).map(([, array]) => bytesOf(array)));
    const checksums = parts.map(checksumOf);
    const bytes = Buffer.concat(parts.flat());
    const pack = hashOf(`pack ${owner} ${bytes.length} ${checksums.join()}`);
    if (!(await this.shelf.writeBytes(pack, bytes))) return false;
    let at = 0;
    values.forEach((value, i) => {
      const place: Packed = {
        pack,
        packBytes: bytes.length,
        at,
        checksum: checksums[i],
        arrays: arraysOf(value).map(([key, part]) => [key, part.constructor.name, part.byteLength]),
        otherKeys: Object.fromEntries(
          Object.entries(value).filter(([, part]) => !ArrayBuffer.isView(part)),
        ),
      };
      this.places.set(value, place);
      at = endOf(place);
    });
    return true;
  }
}
