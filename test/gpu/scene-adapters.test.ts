import { expect, test } from 'vitest';

import {
  makeGPUSceneFromCPUScene,
  makeGPUScenePartitionsFromGPUTable,
} from '../../src/renderer/gpu/scene';
import { mockDevice, SCENE_USAGE } from '../support/mock-device';

const bounds = { minimum: [0, 0, 0], maximum: [1, 1, 1] };
const placed = (x, scale = 1) => [scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, x, 0, 0, 1];

function flattened(roots, props = {}, device = mockDevice()) {
  return makeGPUSceneFromCPUScene(device, {
    roots,
    getChildren: (node) => node.children,
    getTransform: (node) => node.transform,
    getRecord: ({ id, own }) => (id === undefined ? undefined : { id, bounds, transform: own }),
    ...props,
  });
}

const contents = (scene) => [...scene.records()].map(({ id, transform }) => [id, [...transform]]);

test('a hierarchy flattens parents first, into world transforms', () => {
  const holder = { transform: placed(1), children: [{ id: 2, own: placed(3, 5) }] };
  const root = { id: 1, transform: placed(10, 2), children: [holder, { id: 3 }] };
  const scene = flattened([root, { id: 4 }], { capacity: 5 });
  expect(contents(scene)).toEqual([
    [1, placed(10, 2)],
    [2, placed(18, 10)],
    [3, placed(10, 2)],
    [4, placed(0)],
  ]);
  expect(scene.mutate({ insert: [{ id: 5, bounds }] }).insertedIds).toEqual([5]);
});

test('a shared node is visited once under each parent, and told which', () => {
  const shared = { children: [] };
  const roots = [1, 2].map((id) => ({ id, transform: placed(id), children: [shared] }));
  const seen = [];
  const getRecord = (node, { parent, depth, worldTransform }) => {
    seen.push([parent?.id, depth, worldTransform[12]]);
    return { id: node.id ?? 10 * parent.id, bounds };
  };
  expect(contents(flattened(roots, { getRecord })).map(([id]) => id)).toEqual([1, 10, 2, 20]);
  expect(seen).toEqual([
    [undefined, 0, 1],
    [1, 1, 1],
    [undefined, 0, 2],
    [2, 1, 2],
  ]);
});

test('a chain 100,000 deep overflows no stack and gathers no float32 error', () => {
  let node = { id: 1 };
  for (let i = 0; i < 100_000; i++) node = { transform: placed(0.1), children: [node] };
  expect(contents(flattened([node]))).toEqual([[1, placed(10_000)]]);
});

test('an empty hierarchy gives an empty scene', () => {
  expect(flattened([]).stats).toMatchObject({ capacity: 1, activeCount: 0 });
});

test('a faulty hierarchy is refused before anything is allocated', () => {
  const device = mockDevice();
  const loop = { children: [] };
  loop.children.push({ children: [loop] });
  const attempt = (roots, props) => () => flattened(roots, props, device);
  expect(attempt([loop])).toThrow('cycle');
  expect(attempt([{ id: 1, children: [{ id: 1 }] }])).toThrow('id 1 is given twice');
  expect(attempt([{ id: 1 }, { id: 2 }], { capacity: 1 })).toThrow('capacity');
  expect(attempt([{ transform: [1] }])).toThrow('16 numbers');
  expect(attempt([{ id: 1, transform: placed(0, 1e30), own: placed(0, 1e30) }])).toThrow('float32');
  expect(device.created).toEqual([]);
});

function batch(device, recordCount, activeCount) {
  const buffer = device.createBuffer({
    label: 'rows',
    size: 128 * recordCount,
    usage: SCENE_USAGE,
  });
  return { buffer, recordCount, activeCount };
}

test('a table keeps its batches and its buffers', () => {
  const device = mockDevice();
  const batches = [batch(device, 3, 2), batch(device, 0), batch(device, 4)];
  const { partitions, stats, destroy } = makeGPUScenePartitionsFromGPUTable(device, { batches });
  expect(partitions).toMatchObject([
    { batchIndex: 0, firstRecord: 0, recordCount: 3, scene: { mutable: false, activeCount: 2 } },
    { batchIndex: 1, firstRecord: 3, recordCount: 0, scene: undefined },
    { batchIndex: 2, firstRecord: 3, recordCount: 4, scene: { mutable: false, activeCount: 4 } },
  ]);
  expect(stats).toEqual({
    partitionCount: 3,
    recordCount: 7,
    activeCount: 6,
    borrowedByteLength: 7 * 128,
    ownedByteLength: 2 * 16,
  });
  const { recordBuffer, stateBuffer } = partitions[0].scene;
  expect(recordBuffer).toBe(batches[0].buffer);
  expect([...new Uint32Array(stateBuffer.bytes.buffer)]).toEqual([3, 2, 0, 0]);
  expect(device.writes.map(({ byteLength }) => byteLength)).toEqual([16, 16]);
  destroy();
  destroy();
  expect(device.buffers.map(({ destroyed }) => destroyed)).toEqual([0, 0, 0, 1, 1]);
});

test('a refused table leaves no state block behind', () => {
  const device = mockDevice();
  const batches = [batch(device, 1), { ...batch(device, 1), recordCount: 2 }];
  expect(() => makeGPUScenePartitionsFromGPUTable(device, { batches })).toThrow('needs 256');
  expect(device.buffers.map(({ destroyed }) => destroyed)).toEqual([0, 0, 1, 1]);
});
