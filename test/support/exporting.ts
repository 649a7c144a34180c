/** Exports in this process, and reads the files back with other people's readers. */
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { validateBytes } from 'gltf-validator';
import { expect } from 'vitest';

import { dawnDevice } from '../../src/cli/dawn';
import { NamedFiles } from '../../src/main/assets/named-files';
import { Bakery } from '../../src/main/bake/bakery';
import { exportWorld } from '../../src/main/export/export';
import { creationsToBake, openWorld } from '../../src/main/open-world';
import { painterApi } from '../../src/renderer/frame/materials/painter-api';
import { Simplification } from '../../src/shared/mesh/finish/simplify';

export function finished(work) {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** The solid at each of these sizes in turn. */
export function* simplifiedThrough(solid, cell, goals) {
  const simplification = new Simplification([{ solid, cell, copies: 1, scale: 1 }]);
  for (const { triangles } of goals) {
    finished(simplification.toward({ triangles }));
    yield simplification.results()[0].solid;
  }
}

/** Gives a function that writes a world into the scratch folder, exports it, and gives the report. */
export function exporterIn(scratch, requestDevice = dawnDevice) {
  const bakery = new Bakery({ threads: 1, cache: false });
  const bake = async (world) => {
    bakery.want(creationsToBake(world));
    await bakery.settled();
    return bakery.bakes;
  };
  const studio = async () => ({
    gpu: painterApi(requestDevice),
    files: new NamedFiles(scratch.path('.'), {}).materials,
  });
  return async (world, name, options = {}) => {
    const opened = await openWorld(scratch.write('w.world.json', world));
    return exportWorld(opened, { ...options, output: scratch.path(name) }, { bake, studio });
  };
}

export const bufferOf = (bytes) => new Uint8Array(bytes).buffer;

/** It expects no error and no warning from Khronos's validator. */
export async function validGlb(bytes) {
  const { issues } = await validateBytes(new Uint8Array(bytes));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
  return (await io.readBinary(new Uint8Array(bytes))).getRoot();
}

/** A three.js object's triangles where they stand, mirrored ones facing outward, with the colour of each. */
export function soupOf(object) {
  const [positions, colors] = [[], []];
  object.updateMatrixWorld(true);
  object.traverse(({ isMesh, geometry, material, matrixWorld }) => {
    if (!isMesh) return;
    const flat = (geometry.index ? geometry.toNonIndexed() : geometry.clone()).applyMatrix4(
      matrixWorld,
    );
    const { position, color } = flat.attributes;
    const order = matrixWorld.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let i = 0; i < position.count; i += 3) {
      for (const k of order)
        positions.push(...position.array.subarray(3 * (i + k), 3 * (i + k + 1)));
      const group = flat.groups.find(({ start, count }) => i >= start && i < start + count);
      const own = (Array.isArray(material) ? material[group.materialIndex] : material).color;
      colors.push((color ? own.clone().fromBufferAttribute(color, i) : own).getHexString());
    }
  });
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
  return { positions: Float32Array.from(positions), indices, colors };
}

/** How many of a grid's texels have their centres in one triangle, and in more. */
export function coverOf(uv, side) {
  const cover = new Uint8Array(side * side);
  for (let i = 0; i < uv.length; i += 6) {
    const [ax, ay, bx, by, cx, cy] = uv.subarray(i, i + 6).map((value) => side * value);
    for (let y = Math.floor(Math.min(ay, by, cy)); y < Math.max(ay, by, cy); y++) {
      for (let x = Math.floor(Math.min(ax, bx, cx)); x < Math.max(ax, bx, cx); x++) {
        const turn = (px, py, qx, qy) =>
          Math.sign((qx - px) * (y + 0.5 - py) - (qy - py) * (x + 0.5 - px));
        const turns = turn(ax, ay, bx, by) + turn(bx, by, cx, cy) + turn(cx, cy, ax, ay);
        if (Math.abs(turns) === 3) cover[side * y + x]++;
      }
    }
  }
  return { once: cover.filter((n) => n === 1).length, more: cover.filter((n) => n > 1).length };
}
