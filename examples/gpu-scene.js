// GPUScene by itself: a table of objects on the GPU, from which a compute pass writes draw commands.
import { GPUCommandGraph, GPUScene, GPUSceneDrawGeneration, uint32View } from 'kiln/gpu-scene';

/**
 * Gives the instance count of each of four indirect draws, after one of three objects is removed.
 * @param {GPUDevice} device In a page, from `navigator.gpu`. In Node, from the `webgpu` package.
 */
export async function instanceCounts(device) {
  const records = [0, 1, 2].map((slot) => ({
    id: 100 + slot,
    commandSlot: slot,
    bounds: /** @type {const} */ ({ minimum: [-1, -1, -1], maximum: [1, 1, 1] }),
  }));
  const scene = new GPUScene(device, { capacity: 4, records });
  scene.mutate({ remove: [101] });

  const { STORAGE, INDIRECT, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const draws = device.createBuffer({ size: 4 * 16, usage: STORAGE | INDIRECT | COPY_SRC });
  const counters = device.createBuffer({ size: 3 * 4, usage: STORAGE });
  const readback = device.createBuffer({ size: draws.size, usage: COPY_DST | MAP_READ });

  const graph = new GPUCommandGraph(device);
  const [requiredCount, publishedCount, overflow] = [0, 4, 8].map((offset) =>
    uint32View(graph.importBuffer(counters), offset, 1),
  );
  new GPUSceneDrawGeneration({
    scene: scene.importToGraph(graph),
    commands: { buffer: graph.importBuffer(draws), type: 'draw', capacity: 4 },
    requiredCount,
    publishedCount,
    overflow,
  }).addToGraph(graph);

  const encoder = device.createCommandEncoder();
  graph.encode(encoder);
  encoder.copyBufferToBuffer(draws, 0, readback, 0, draws.size);
  device.queue.submit([encoder.finish()]);

  await readback.mapAsync(GPUMapMode.READ);
  const counts = [...new Uint32Array(readback.getMappedRange())].filter((_, i) => i % 4 === 1);
  for (const each of [scene, draws, counters, readback]) each.destroy();
  return counts;
}
