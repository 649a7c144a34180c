/** What draw generation and resource groups declare, allocate and refuse. It needs no GPU. */
import { expect, test } from 'vitest';

import { GPUCommandGraph } from '../../src/renderer/gpu/graph/command-graph';
import { GraphPool } from '../../src/renderer/gpu/graph/pool';
import {
  GPU_SCENE_INVALID_REFERENCE as NONE,
  GPUScene,
  GPUSceneDrawGeneration,
  GPUSceneResourceGroups,
  uint32View,
} from '../../src/renderer/gpu/scene';
import { mockDevice, mockEncoder, SCENE_USAGE } from '../support/mock-device';

const bounds = { minimum: [0, 0, 0], maximum: [1, 1, 1] };
const group = (id, firstCommand, commandCount) => ({ id, firstCommand, commandCount });

/** Gives a function that begins a frame. */
function renderer(device = mockDevice()) {
  const pool = new GraphPool(device);
  const scene = new GPUScene(device, {
    capacity: 8,
    records: [1, 2].map((id) => ({ id, bounds })),
  });
  const [commands, counters] = ['commands', 'counters'].map((label) =>
    device.createBuffer({ label, size: 80, usage: SCENE_USAGE }),
  );
  return () => {
    const graph = new GPUCommandGraph(device, pool);
    const words = (first, length = 1, step = 1) =>
      uint32View(graph.importBuffer(counters), 4 * first, length, 4 * step);
    const common = {
      scene: scene.importToGraph(graph),
      commands: { buffer: graph.importBuffer(commands), type: 'draw-indexed', capacity: 4 },
    };
    const draws = (props) =>
      new GPUSceneDrawGeneration({
        ...common,
        requiredCount: words(0),
        publishedCount: words(1),
        overflow: words(2),
        ...props,
      });
    const groups = (props) =>
      new GPUSceneResourceGroups({
        ...common,
        groups: [group(1, 0, 1), group(2, 1, 3)],
        counts: words(4, 2, 2),
        overflows: words(5, 2, 2),
        overflow: words(3),
        ...props,
      });
    return { graph, words, draws, groups, ...common };
  };
}

test('each is one pass, and a later frame creates no GPU object even if its numbers differ', () => {
  const device = mockDevice();
  const begin = renderer(device);
  const frame = (shift) => {
    const { graph, words, draws, groups } = begin();
    draws({ id: 'draws', overflow: words(10 + shift) }).addToGraph(graph);
    groups({ id: 'groups', groups: [group(shift, shift, 2)] }).addToGraph(graph);
    return graph.encode(mockEncoder()).passes.map(({ label }) => label);
  };
  expect(frame(0)).toEqual(['draws', 'groups']);
  device.created.length = 0;
  frame(1);
  expect(device.created).toEqual([]);
});

test('stats give the sizes', () => {
  const { draws, groups } = renderer()();
  expect(draws().stats).toEqual({
    recordCount: 2,
    recordCapacity: 8,
    commandCapacity: 4,
    commandRecordByteLength: 20,
    transientByteLength: 0,
    outputByteLength: 92,
  });
  expect(groups().stats).toEqual({
    groupCount: 2,
    commandCapacity: 4,
    maximumGroupCommandCount: 3,
    outputByteLength: 20,
  });
});

test('views that are short, crooked or on top of each other are refused', () => {
  const { graph, words, draws, groups, scene, commands } = renderer()();
  expect(() => draws({ visibility: words(8) })).toThrow('has 1 values, and needs 2');
  expect(() => draws({ overflow: words(20) })).toThrow('past the end');
  expect(() => draws({ overflow: words(2.5) })).toThrow('whole words');
  expect(() => draws({ visibility: words(8, 2, 0) })).toThrow('whole words');
  expect(() => draws({ commands: { ...commands, capacity: 5 } })).toThrow('past the end');
  expect(() => draws({ overflow: words(1) })).toThrow('publishedCount overlaps overflow');
  expect(() => draws({ overflow: uint32View(scene.records, 132) })).toThrow('overlaps flags');
  expect(() => groups({ overflow: words(7) })).toThrow('overflows overlaps overflow');
  const uniform = graph.upload('uniform', new Uint32Array(1));
  expect(() => draws({ overflow: uint32View(uniform) })).toThrow('STORAGE');
  const huge = graph.createBuffer('huge', 2 ** 27 + 4, SCENE_USAGE);
  expect(() => draws({ overflow: uint32View(huge) }).addToGraph(graph)).toThrow('a binding holds');
});

test('groups need their own ids and their own windows', () => {
  const { groups } = renderer()();
  const given = (...list) => groups({ groups: list });
  expect(() => given(group(1, 0, 1), group(1, 1, 1))).toThrow('twice');
  expect(() => given(group(NONE, 0, 1))).toThrow('0xfffffffe');
  expect(() => given({ ...group(1, 0, 1), geometryId: NONE })).toThrow('0xfffffffe');
  expect(() => given(group(1, 3, 2))).toThrow('not within');
  expect(() => given(group(1, 1, 2), group(2, 0, 2))).toThrow('groups 2 and 1 overlap');
  expect(given(group(1, 0, 4), group(2, 1, 0)).stats.groupCount).toBe(2);
});
