// Builds a world in code, bakes it, asks it questions, and writes it for an engine and for the editor.
import { writeFile } from 'node:fs/promises';

import { createWorld } from 'kiln';

const world = createWorld({
  kiln: 1,
  materials: { stone: { color: '#b8b0a0', roughness: 0.8 } },
  creations: {
    arch: {
      cell: 0.05,
      shapes: [
        { shape: 'box', size: [3, 3, 0.6], round: 0.03, position: [0, 1.5, 0], material: 'stone' },
        { shape: 'capsule', radius: 1, length: 3, blend: 'subtract' },
      ],
    },
  },
  placements: [0, 1, 2].map((i) => ({ id: i, creation: 'arch', position: [0, 0, -3 * i] })),
});

const { meshes } = await world.bake();
for (const mesh of meshes) console.log(`${mesh.creation}: ${mesh.indices.length / 3} triangles`);

const solids = await world.query();
const ceiling = solids.cast([0, 1, 0], [0, 1, 0]);
console.log(`headroom: ${ceiling?.position[1].toFixed(2)} m`);
for (const radius of [0.9, 1.1]) {
  const isStuck = solids.cast([0, 1.2, 3], [0, 0, -1], { radius });
  console.log(`a ball of radius ${radius} m ${isStuck ? 'is stuck' : 'passes'}`);
}

const { files } = await world.export('arches.glb');
await writeFile('arches.world.json', JSON.stringify(world.document, null, 2));
console.log(`wrote ${files[0]} and arches.world.json`);
