/**
 * A folder of files that may be lost at any time, and that other processes write and delete too. A file
 * appears whole or not at all. No failure of the disk reaches a caller.
 */
import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';

import { decode, encode } from 'cbor-x';
import writeFileAtomic from 'write-file-atomic';

const HASH_DIGITS = 40;

/** Of any version, with the temporary files of interrupted writes. Nothing else is ever deleted. */
const OWN_FILE = new RegExp(`^[0-9a-f]{2}[/\\\\][0-9a-f]{${HASH_DIGITS}}\\.mesh(\\.\\d+)?$`);

/** Files that are open at once. */
const AT_ONCE = 4;

/** As a share of the cap: the room that an eviction makes, and the most written between two looks. */
const SLACK = 1 / 16;

export function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex').slice(0, HASH_DIGITS);
}

function sealOf(key: string, body: Uint8Array): string {
  return hashOf(key + hashOf(body));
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
  /** Bytes written since the folder's size was looked at. */
  private written = 0;
  /** Bytes that may be written before the next look. */
  private unwatched = 0;

  constructor(
    readonly folder: string,
    readonly mostBytes: number,
  ) {}

  /** The most that an eviction leaves. */
  get room(): number {
    return (1 - SLACK) * this.mostBytes;
  }

  /** A value's file starts with a hash of its key and the rest, so one that is corrupt or misnamed reads as missing. */
  async read<Value>(key: string): Promise<Value | undefined> {
    const bytes = await readFile(this.pathOf(key)).catch(() => undefined);
    if (!bytes) return undefined;
    const body = bytes.subarray(HASH_DIGITS);
    if (bytes.toString('latin1', 0, HASH_DIGITS) !== sealOf(key, body)) return undefined;
    await this.touch(key);
    return decode(body) as Value;
  }

  /**
   * Gives the key, or nothing if the value could not be written.
   * @param key Without one, the value's hash is its key.
   */
  async write(value: unknown, key?: string): Promise<string | undefined> {
    const body = encode(value);
    key ??= hashOf(body);
    const bytes = Buffer.concat([Buffer.from(sealOf(key, body), 'latin1'), body]);
    return (await this.writeBytes(key, bytes)) ? key : undefined;
  }

  /** False if they could not be written. */
  async writeBytes(key: string, bytes: Buffer): Promise<boolean> {
    const path = this.pathOf(key);
    try {
      await mkdir(dirname(path), { recursive: true });
      // A checksum finds what a power cut has torn, so nothing need wait for the disk.
      await writeFileAtomic(path, bytes, { fsync: false });
    } catch {
      return false;
    }
    this.written += bytes.length;
    return true;
  }

  /** Marks a file as used just now. False if it is gone. */
  touch(key: string): Promise<boolean> {
    const now = new Date();
    return utimes(this.pathOf(key), now, now).then(
      () => true,
      () => false,
    );
  }

  /** Deletes what was used longest ago, if the folder has outgrown its cap. */
  async trim(): Promise<void> {
    if (this.written <= this.unwatched) return;
    this.written = 0;
    const files = await this.files();
    let total = files.reduce((sum, { size }) => sum + size, 0);
    const most = total > this.mostBytes ? this.room : this.mostBytes;
    for (const { path, size } of files.sort((a, b) => a.mtimeMs - b.mtimeMs)) {
      if (total <= most) break;
      await rm(path).catch(() => undefined);
      total -= size;
    }
    this.unwatched = Math.min(SLACK * this.mostBytes, this.mostBytes - total);
  }

  async files(): Promise<{ path: string; size: number; mtimeMs: number }[]> {
    const names = await readdir(this.folder, { recursive: true }).catch(() => []);
    const paths = names
      .filter((name) => OWN_FILE.test(name))
      .map((name) => join(this.folder, name));
    return inTurns(paths, async (path) => {
      const { size = 0, mtimeMs = 0 } = (await stat(path).catch(() => undefined)) ?? {};
      return { path, size, mtimeMs };
    });
  }

  pathOf(key: string): string {
    return join(this.folder, key.slice(0, 2), `${key}.mesh`);
  }
}
