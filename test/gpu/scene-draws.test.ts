/** Draw generation and resource groups on a real device, against loops on the CPU. */
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';

import { dawnDevice } from '../../src/cli/dawn';
import { bufferWith, readTexels } from '../../src/renderer/gpu/buffers';
import { checked } from '../../src/renderer/gpu/device';
import { GPUCommandGraph } from '../../src/renderer/gpu/graph/command-graph';
import { GraphPool } from '../../src/renderer/gpu/graph/pool';
import {
  GPU_SCENE_INVALID_REFERENCE as NONE,
  GPU_SCENE_RECORD_LAYOUT as LAYOUT,
  GPUScene,
  GPUSceneDrawGeneration,
  GPUSceneResourceGroups,
  makeGPUScenePartitionsFromGPUTable,
  uint32View,
} from '../../src/renderer/gpu/scene';

const bounds = { minimum: [0, 0, 0], maximum: [1, 1, 1] };
/** In every word that the passes are not told about, and in every output before they run. */
const FOREIGN = 0xabcd;

let device, pool;
beforeAll(async () => {
  device = await dawnDevice();
  pool = new GraphPool(device);
});
afterAll(() => device.destroy());

function storage(words) {
  const { STORAGE, COPY_SRC, INDIRECT } = GPUBufferUsage;
  return bufferWith(device, 'words', STORAGE | COPY_SRC | INDIRECT, Uint32Array.from(words));
}

function run(declare) {
  return checked(device, () => {
    const [graph, encoder] = [new GPUCommandGraph(device, pool), device.createCommandEncoder()];
    declare(graph);
    const report = graph.encode(encoder);
    device.queue.submit([encoder.finish()]);
    return report;
  });
}

async function read(buffer) {
  const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
  const copy = device.createBuffer({ size: buffer.size, usage });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  const words = [...new Uint32Array(copy.getMappedRange())];
  copy.destroy();
  return words;
}

/** The values that each output should get, and the row that should own each command. */
function reference({ rows, capacity, groups, masked }) {
  const wanting = [...rows.keys()].filter(
    (i) => !rows[i].removed && rows[i].commandSlot !== NONE && (!masked || rows[i].visible),
  );
  const owners = Array.from({ length: capacity }, (_, slot) =>
    wanting.find((i) => rows[i].commandSlot === slot),
  );
  const drawn = owners.filter((i) => i !== undefined).map((i) => rows[i]);
  const members = (group) => drawn.filter(({ groupId }) => groupId === group.id);
  const fits = (group, { commandSlot, geometryId }) =>
    commandSlot >= group.firstCommand &&
    commandSlot < group.firstCommand + group.commandCount &&
    (group.geometryId ?? geometryId) === geometryId;
  const counts = groups.map((group) => members(group).filter((row) => fits(group, row)).length);
  const outputs = {
    requiredCount: [wanting.length],
    publishedCount: [drawn.length],
    overflow: [Number(wanting.length > drawn.length)],
    counts,
    overflows: groups.map((group, i) => Number(members(group).length > counts[i])),
    misfit: [Number(counts.reduce((sum, count) => sum + count, 0) < drawn.length)],
  };
  return { owners, outputs };
}

/** Which buffer holds the commands, the visibility and then each output. */
const SHARING = {
  'a buffer each': [0, 1, 2, 3, 4, 5, 6, 7],
  'the outputs in one buffer': [0, 1, 2, 2, 2, 2, 2, 2],
  'everything in one buffer': [0, 0, 0, 0, 0, 0, 0, 0],
};

async function expectAgreement(world, sharing) {
  const { rows, capacity, groups, masked, type, stride } = world;
  const scene = new GPUScene(device, {
    capacity: rows.length + 2,
    records: rows.map((row, i) => ({ ...row, id: 100 + i, bounds })),
  });
  scene.mutate({ remove: rows.flatMap(({ removed }, i) => (removed ? [100 + i] : [])) });

  const { owners, outputs } = reference(world);
  const geometry = Array(type === 'draw' ? 1 : 2).fill(FOREIGN);
  const commands = owners.flatMap((i) => [FOREIGN, Number(i !== undefined), ...geometry, i ?? 0]);
  const visibility = rows.map(({ visible }) => visible);
  const [before, after, places] = [[], [], {}];
  Object.entries({ commands, visibility, ...outputs }).forEach(([name, values], i) => {
    const [home, step] = [sharing[i], name === 'commands' ? 1 : stride];
    const words = [
      ...values.flatMap((value) => [value, ...Array(step - 1).fill(FOREIGN)]),
      FOREIGN,
    ];
    places[name] = [home, 4 * (after[home]?.length ?? 0), values.length, 4 * step];
    (after[home] ??= []).push(...words);
    (before[home] ??= []).push(...(name === 'visibility' ? words : words.map(() => FOREIGN)));
  });

  const buffers = before.map(storage);
  await run((graph) => {
    const views = Object.fromEntries(
      Object.entries(places).map(([name, [home, ...span]]) => [
        name,
        uint32View(graph.importBuffer(buffers[home]), ...span),
      ]),
    );
    const props = {
      ...views,
      scene: scene.importToGraph(graph),
      commands: { buffer: views.commands.buffer, type, capacity },
      visibility: masked ? views.visibility : undefined,
    };
    new GPUSceneDrawGeneration(props).addToGraph(graph);
    new GPUSceneResourceGroups({ ...props, groups, overflow: views.misfit }).addToGraph(graph);
  });
  expect(await Promise.all(buffers.map(read))).toEqual(after);
  for (const each of [scene, ...buffers]) each.destroy();
}

const row = fc.record({
  commandSlot: fc.oneof({ arbitrary: fc.nat(9), weight: 5 }, fc.constant(NONE)),
  groupId: fc.constantFrom(3, 7, 0xfffffffe, NONE),
  geometryId: fc.nat(1),
  visible: fc.constantFrom(0, 1, 0x80000000),
  removed: fc.constantFrom(false, false, false, true),
});

const worlds = fc
  .record({
    rows: fc.array(row, { maxLength: 16 }),
    windows: fc.shuffledSubarray([7, 3, 0, 0xfffffffe]).chain((ids) =>
      fc.tuple(
        ...ids.map((id) =>
          fc.record({
            id: fc.constant(id),
            commandCount: fc.nat(5),
            geometryId: fc.constantFrom(undefined, 0, 1),
          }),
        ),
      ),
    ),
    spare: fc.nat(3),
    masked: fc.boolean(),
    type: fc.constantFrom('draw', 'draw-indexed'),
    stride: fc.constantFrom(1, 3),
  })
  .map(({ windows, spare, ...world }) => {
    let end = 0;
    const groups = windows.map((group) => {
      end += group.commandCount;
      return { ...group, firstCommand: end - group.commandCount };
    });
    return { ...world, groups: groups.reverse(), capacity: end + spare };
  });

test.each(Object.keys(SHARING))('random scenes get the right commands, with %s', (name) =>
  fc.assert(
    fc.asyncProperty(worlds, (world) => expectAgreement(world, SHARING[name])),
    { seed: 1, numRuns: 80 },
  ),
);

const PLAIN = { commandSlot: 0, groupId: 3, geometryId: 1, visible: 1 };
const EDGES = {
  'no rows': [],
  'a collision across workgroups': Array.from({ length: 900 }, (_, i) => ({
    ...PLAIN,
    visible: Number(i >= 300),
  })),
  'a slot just past the commands': [PLAIN, { ...PLAIN, commandSlot: 3 }],
  'a slot just past the window': [PLAIN, { ...PLAIN, commandSlot: 2 }],
  'other geometry': [PLAIN, { ...PLAIN, commandSlot: 1, geometryId: 0 }],
  'an unknown group': [{ ...PLAIN, groupId: 4 }],
};

test.each(Object.keys(EDGES))('%s', (name) => {
  const groups = [{ id: 3, firstCommand: 0, commandCount: 2, geometryId: 1 }];
  const world = { rows: EDGES[name], groups, capacity: 3, masked: true, type: 'draw', stride: 1 };
  return expectAgreement(world, SHARING['the outputs in one buffer']);
});

function addDraws(graph, scene, commands, counters) {
  const counter = (i) => uint32View(graph.importBuffer(counters), 4 * i);
  const view = { buffer: graph.importBuffer(commands), type: 'draw', capacity: commands.size / 16 };
  new GPUSceneDrawGeneration({
    scene: scene.importToGraph(graph),
    commands: view,
    requiredCount: counter(0),
    publishedCount: counter(1),
    overflow: counter(2),
  }).addToGraph(graph);
  return view.buffer;
}

test('the few live rows among two million, borrowed from a table, are each found once', async () => {
  const recordCount = 2_000_000;
  const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const usage = STORAGE | COPY_SRC | COPY_DST;
  const buffer = device.createBuffer({ size: 128 * recordCount, usage });
  const rows = [0, 2 ** 20 - 1, 2 ** 20, recordCount - 1];
  rows.forEach((at, commandSlot) => {
    const words = new Uint32Array(32);
    words[LAYOUT.flags / 4] = 1;
    words[LAYOUT.commandSlot / 4] = commandSlot;
    device.queue.writeBuffer(buffer, 128 * at, words);
  });
  const batches = [{ buffer, recordCount, activeCount: rows.length }];
  const table = makeGPUScenePartitionsFromGPUTable(device, { batches });
  const [commands, counters] = [storage(Array(16).fill(0)), storage([9, 9, 9])];
  await run((graph) => addDraws(graph, table.partitions[0].scene, commands, counters));
  expect(await read(commands)).toEqual(rows.flatMap((at) => [0, 1, 0, at]));
  expect(await read(counters)).toEqual([4, 4, 0]);
  for (const each of [table, buffer]) each.destroy();
});

test('the commands draw their records, through removal, compaction and resizing', async () => {
  // Each record is a point that paints its id into the texel that its transform moves it to.
  const module = device.createShaderModule({
    code: `
      struct Record { id: u32, @align(64) transform: mat4x4f }
      struct Point { @builtin(position) at: vec4f, @location(0) @interpolate(flat) id: u32 }
      @group(0) @binding(0) var<storage> records: array<Record>;
      @vertex fn place(@builtin(instance_index) row: u32) -> Point {
        return Point(vec4f((records[row].transform[3].x + 0.5) / 2 - 1, 0, 0, 1), records[row].id);
      }
      @fragment fn paint(point: Point) -> @location(0) u32 { return point.id; }`,
  });
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format: 'r32uint' }] },
    primitive: { topology: 'point-list' },
  });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [4, 1], format: 'r32uint', usage });
  const slots = [0, 1, 2, 3];
  const [commands, counters] = [storage(slots.flatMap(() => [1, 0, 0, 0])), storage([0, 0, 0])];
  const picture = async (scene) => {
    await run((graph) => {
      const [draws, { records }] = [
        addDraws(graph, scene, commands, counters),
        scene.importToGraph(graph),
      ];
      graph.addRenderPass({
        label: 'points',
        reads: [draws, records],
        color: { texture: graph.importTexture(texture), clear: [0, 0, 0, 0] },
        record(pass) {
          pass.use(pipeline, pass.bindGroup(pipeline.getBindGroupLayout(0), [records]));
          for (const slot of slots) pass.drawIndirect(draws, 16 * slot);
        },
      });
    });
    const texels = await readTexels(device, { texture }, { width: 4, height: 1 }, 4);
    return [...new Uint32Array(texels.buffer)];
  };
  const at = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
  const point = (x) => ({ id: 10 + x, bounds, transform: at(x), commandSlot: 3 - x });

  const scene = new GPUScene(device, { records: [0, 1, 2].map(point) });
  expect(await picture(scene)).toEqual([10, 11, 12, 0]);
  scene.mutate({ remove: [10], update: [{ id: 12, transform: at(0) }] });
  expect(await picture(scene)).toEqual([12, 11, 0, 0]);
  const larger = scene.resized(8);
  scene.destroy();
  expect(await picture(larger)).toEqual([12, 11, 0, 0]);
  larger.compact();
  larger.mutate({ insert: [point(3)] });
  expect(await picture(larger)).toEqual([12, 11, 0, 13]);
  expect(await read(larger.stateBuffer)).toEqual([3, 3, 0, 0]);
});
