/** Runs the built command line, and gives tests folders and worlds of their own. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const KILN = resolve('out/main/kiln.js');

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'kiln-test-'));
  const path = (name) => join(folder, name);
  return {
    folder,
    path,
    read: (name) => readFileSync(path(name)),
    /** Text and bytes go as they are; an object gets its version and becomes JSON. */
    write(name, world) {
      const isRaw = typeof world === 'string' || world instanceof Uint8Array;
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), isRaw ? world : JSON.stringify({ kiln: 1, ...world }, null, 1));
      return path(name);
    },
    kiln: (args, env = {}) =>
      spawnSync(process.execPath, [KILN, ...args], {
        cwd: folder,
        encoding: 'utf8',
        env: { ...process.env, ...env },
      }),
    remove: () => rmSync(folder, { recursive: true }),
  };
}

export const oneCreation = (cell, ...shapes) => ({ creations: { solid: { cell, shapes } } });

export function readStl(bytes) {
  const count = bytes.readUInt32LE(80);
  if (bytes.length !== 84 + 50 * count) throw new Error('not a binary STL');
  const positions = Float32Array.from({ length: 9 * count }, (_, i) =>
    bytes.readFloatLE(96 + 50 * Math.floor(i / 9) + 4 * (i % 9)),
  );
  return { positions, indices: Uint32Array.from({ length: 3 * count }, (_, i) => i) };
}

export const pixelOf = ({ data, width, channels }, x, y) =>
  [0, 1, 2].map((channel) => data[channels * (Math.floor(y) * width + Math.floor(x)) + channel]);
