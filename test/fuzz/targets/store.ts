/** One file of a stored bake is damaged. Each chunk then comes back as it was, or is known to be lost. */
import { deepEqual, ok } from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

import { Bakery } from '../../../src/main/bake/bakery';
import { MeshStore } from '../../../src/main/store/mesh-store';
import { Packs } from '../../../src/main/store/packs';
import { creationSchema } from '../../../src/shared/document/schema';
import { mutatedBytes } from '../mutate';

const ball = (radius) => ({ shape: 'sphere', radius, position: [2, 2, 2] });
const creationOf = (...radii) => creationSchema.parse({ cell: 0.5, shapes: radii.map(ball) });

export async function store() {
  const [options, creation, edited] = [
    { cacheDir: 'cache' },
    creationOf(0.6, 0.1),
    creationOf(0.6, 0.2),
  ];
  const bakery = new Bakery({ ...options, threads: 1 });
  bakery.want(new Map([['a', creation]]));
  await bakery.settled();
  const bake = bakery.bakes.get('a');
  await bake.refine();
  await bakery.save();
  const meshes = new MeshStore(options);
  const paths = (await meshes.shelf.files()).map(({ path }) => path);
  // Names hash the build, and sizes do not, so a seed picks the same file after a change.
  const files = paths
    .map((path) => [path, readFileSync(path)])
    .sort((a, b) => a[1].length - b[1].length);
  const chunksOf = ({ entries }) => entries.map(({ origin, chunk }) => [String(origin), chunk]);
  const baked = new Map(chunksOf((await meshes.load('a', creation)).table));
  deepEqual(
    [...baked.values()].flatMap((chunk) => chunk?.positions ?? []),
    bake.chunks.map((chunk) => chunk.positions),
  );

  async function loadWhole(roll) {
    // An edited creation starts from the stored one, through the records of what was last baked.
    const start = await meshes.load('a', roll.pick([creation, edited]));
    if (!start) return false;
    const lost = start.lost.map(String);
    ok(start.table.entries.length === baked.size, 'no chunk is forgotten');
    for (const [origin, chunk] of chunksOf(start.table))
      deepEqual(chunk, lost.includes(origin) ? undefined : baked.get(origin));
    return lost.length === 0;
  }

  const { shelf } = meshes;
  const keyOf = (path) => basename(path, '.mesh');
  const records = new Map();
  for (const path of paths) records.set(path, await shelf.read(keyOf(path)));
  const { entries, nodes } = [...records.values()].find((record) => record?.entries);
  const places = [
    ...entries.flatMap(({ chunk }) => chunk ?? []),
    ...nodes.map(({ piece }) => piece),
  ];
  const packs = new Packs(shelf);
  const values = await packs.read(places);

  async function readAlone(path) {
    if (records.get(path)) {
      const record = await shelf.read(keyOf(path));
      if (record !== undefined) deepEqual(record, records.get(path));
      return record !== undefined;
    }
    const own = places.filter(({ pack }) => pack === keyOf(path));
    const read = await packs.read(own);
    for (const [place, value] of read) deepEqual(value, values.get(place));
    return read.size === own.length;
  }

  return async (roll, number) => {
    const [path, content] = roll.pick(files);
    if (roll.chance(0.03)) rmSync(path);
    else writeFileSync(path, roll.chance(0.05) ? roll.pick(files)[1] : mutatedBytes(content, roll));
    try {
      return await (number % 20 === 0 ? loadWhole(roll) : readAlone(path));
    } finally {
      writeFileSync(path, content);
    }
  };
}
