/** A world that needs every kind of file in the package: threads, WebAssembly, the font and the shaders. */
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { NodeIO } from '@gltf-transform/core';
import { decode } from 'fast-png';

const DEAR_FEATURES = ['shadows', 'indirect', 'ao', 'exposure', 'temporal', 'bloom'];

export function writeSample(folder: string, name = 'sign'): string {
  const world = {
    kiln: 1,
    materials: { red: { color: '#d02020' }, white: { color: '#f0f0f0' } },
    creations: {
      sign: {
        cell: 0.04,
        shapes: [
          { shape: 'box', size: [3, 2, 0.4], position: [0, 1, 0], material: 'red' },
          {
            shape: 'text',
            text: 'Kiln',
            height: 0.5,
            depth: 0.3,
            position: [0, 1.6, 0.2],
            material: 'white',
          },
        ],
      },
    },
    cameras: { main: { position: [0, 1, 6], target: [0, 1, 0], fov: 40 } },
    render: Object.fromEntries(DEAR_FEATURES.map((feature) => [feature, { enabled: false }])),
  };
  const path = join(folder, `${name}.world.json`);
  writeFileSync(path, JSON.stringify(world, null, 2));
  return path;
}

export function assertPicture(path: string): void {
  const { data, width, height, channels } = decode(readFileSync(path));
  const [red, green] = data.subarray(channels * ((height >> 1) * width + (width >> 1)));
  assert(red > green + 50, `${path}: the sign is not in its middle`);
}

/** It was exported with UVs. */
export async function assertExport(path: string): Promise<void> {
  const [mesh] = (await new NodeIO().read(path)).getRoot().listMeshes();
  const parts = mesh.listPrimitives().filter((part) => part.getAttribute('TEXCOORD_0'));
  assert.deepEqual(parts.map((part) => part.getMaterial()!.getName()).sort(), ['red', 'white']);
}
