/**
 * A folder of values that may be lost at any time. Each file starts with the hash of the rest, so one
 * that is corrupt or cut short reads as missing. No failure of the disk reaches a caller.
 */
import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';

import { decode, encode } from 'cbor-x';
import writeFileAtomic from 'write-file-atomic';

const HASH_DIGITS = 40;

/** With the temporary files of writes that were interrupted. Nothing else is ever deleted. */
const OWN_FILE = new RegExp(`^[0-9a-f]{2}[/\\\\][0-9a-f]{${HASH_DIGITS}}\\.mesh(\\.\\d+)?$`);

/** Files that are open at once. */
const AT_ONCE = 8;

/** As shares of the cap: what is written between looks at the size, and what an eviction leaves. */
const BETWEEN_LOOKS = 1 / 16;
const AFTER_EVICTION = 3 / 4;

export function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex').slice(0, HASH_DIGITS);
}

/** Maps a few items at a time. */
export async function inTurns<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results = new Array<Result>(items.length);
  const queue = items.entries();
  const lane = async (): Promise<void> => {
    for (const [i, item] of queue) results[i] = await work(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  return results;
}

export class Shelf {
  /** Bytes written since the folder's size was looked at. A process's first write counts as many. */
  private written: number | undefined;

  constructor(
    private readonly folder: string,
    private readonly mostBytes: number,
  ) {}

  async read<Value>(key: string): Promise<Value | undefined> {
    const bytes = await readFile(this.pathOf(key)).catch(() => undefined);
    if (!bytes) return undefined;
    const body = bytes.subarray(HASH_DIGITS);
    if (bytes.toString('latin1', 0, HASH_DIGITS) !== hashOf(body)) return undefined;
    await this.touch(key);
    return decode(body) as Value;
  }

  /**
   * Gives the key, or nothing if the value could not be written.
   * @param key Without one, the value's hash is its key.
   */
  async write(value: unknown, key?: string): Promise<string | undefined> {
    const body = encode(value);
    const hash = hashOf(body);
    const path = this.pathOf(key ?? hash);
    const bytes = Buffer.concat([Buffer.from(hash, 'latin1'), body]);
    try {
      await mkdir(dirname(path), { recursive: true });
      // The hash finds what a power cut has torn, so nothing need wait for the disk.
      await writeFileAtomic(path, bytes, { fsync: false });
    } catch {
      return undefined;
    }
    this.written = (this.written ?? this.mostBytes) + bytes.length;
    return key ?? hash;
  }

  /** Marks a value as used just now. False if it is gone. */
  touch(key: string): Promise<boolean> {
    const now = new Date();
    return utimes(this.pathOf(key), now, now).then(
      () => true,
      () => false,
    );
  }

  /** Deletes what was used longest ago, if the folder has outgrown its cap. */
  async trim(): Promise<void> {
    if ((this.written ?? 0) < BETWEEN_LOOKS * this.mostBytes) return;
    this.written = 0;
    const names = await readdir(this.folder, { recursive: true }).catch(() => []);
    const paths = names
      .filter((name) => OWN_FILE.test(name))
      .map((name) => join(this.folder, name));
    const files = await inTurns(paths, async (path) => {
      const { size = 0, mtimeMs = 0 } = (await stat(path).catch(() => undefined)) ?? {};
      return { path, size, mtimeMs };
    });
    let total = files.reduce((sum, { size }) => sum + size, 0);
    if (total <= this.mostBytes) return;
    for (const { path, size } of files.sort((a, b) => a.mtimeMs - b.mtimeMs)) {
      if (total <= AFTER_EVICTION * this.mostBytes) return;
      await rm(path).catch(() => undefined);
      total -= size;
    }
  }

  private pathOf(key: string): string {
    return join(this.folder, key.slice(0, 2), `${key}.mesh`);
  }
}
