/** The command graph's order, lifetimes and counts, with no GPU. */
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';

import { GPUCommandGraph } from '../../src/renderer/gpu/graph/command-graph';
import { GraphPool } from '../../src/renderer/gpu/graph/pool';
import { mockDevice, mockEncoder } from '../support/mock-device';

const SHAPE = { width: 8, height: 4, format: 'rgba8unorm', usage: 0 };

let device, pool, graph;
beforeEach(() => {
  device = mockDevice();
  pool = new GraphPool(device);
  graph = new GPUCommandGraph(device, pool);
});

const transient = (label = 'transient', size = 16) => graph.createBuffer(label, size, 0);
const imported = () => graph.importBuffer(device.createBuffer({ size: 16, usage: 0 }));
const pass = (label, reads, writes, record = () => {}) =>
  graph.addComputePass({ label, reads, writes, record });

/** Encodes the graph and begins the next. */
function encode(encoder = mockEncoder(), stamps) {
  const last = graph;
  graph = new GPUCommandGraph(device, pool);
  return last.encode(encoder, stamps);
}

const order = () => encode().passes.map(({ label }) => label);

test('a consumer declared first runs after all of its producers', () => {
  const middle = transient();
  pass('consume', [middle], [imported()]);
  pass('produce', [], [middle]);
  pass('amend', [], [middle]);
  expect(order()).toEqual(['produce', 'amend', 'consume']);
});

test('a write waits for an earlier read, even when it is needed sooner', () => {
  const [history, late] = [imported(), transient()];
  pass('consume', [late], [imported()]);
  pass('read', [history], [imported()]);
  pass('overwrite', [], [history, late]);
  expect(order()).toEqual(['read', 'overwrite', 'consume']);
});

test('a cycle is refused', () => {
  const [a, b] = [transient(), transient()];
  pass('hen', [a], [b, imported()]);
  pass('egg', [b], [a]);
  expect(encode).toThrow('"hen" depends on its own result');
});

test('a read of a transient that nothing writes is refused', () => {
  pass('shade', [transient('lights')], [imported()]);
  expect(encode).toThrow('"shade" reads "lights", which none writes');
});

test('passes whose results go nowhere are dropped, with their memory and their uploads', () => {
  const [a, b, output] = [transient(), transient(), imported()];
  pass('first', [graph.upload('unused', new Uint32Array(8))], [a]);
  pass('second', [a, output], [b]);
  pass('kept', [graph.upload('used', new Uint32Array(1))], [output]);
  device.created.length = 0;
  expect(encode()).toMatchObject({
    passes: [{ label: 'kept' }],
    dropped: ['first', 'second'],
    uploadedBytes: 4,
  });
  expect(device.created).toEqual([]);
  expect(device.writes.map(({ label }) => label)).toEqual(['used']);
});

test('a buffer imported twice is one resource', () => {
  const first = imported();
  expect(graph.importBuffer(first.imported, 'again')).toBe(first);
});

test('random graphs compute what their passes would in turn, in the least memory', () => {
  const [TRANSIENTS, HANDLES] = [6, 8];
  const some = (maxLength) => fc.uniqueArray(fc.nat(HANDLES - 1), { maxLength });
  const programs = fc.array(fc.tuple(some(3), some(2)), { minLength: 4, maxLength: 12 });
  let sharing = 0;
  const property = fc.property(programs, (program) => {
    pool.destroy();
    const handles = Array.from({ length: HANDLES }, (_, i) =>
      i < TRANSIENTS ? transient() : imported(),
    );
    // A resource's contents are the list of the passes that have written it.
    const [wanted, held, spans] = [handles.map(() => []), new Map(), new Map()];
    let now = 0;
    program.forEach(([asked, writes], index) => {
      const reads = asked.filter((i) => i >= TRANSIENTS || wanted[i].length > 0);
      const before = wanted.map((writers) => [...writers]);
      for (const i of writes) wanted[i].push(index);
      const named = (list) => list.map((i) => handles[i]);
      pass(`${index}`, named(reads), named(writes), (recorder) => {
        for (const i of new Set([...reads, ...writes])) {
          const buffer = recorder.buffer(handles[i]);
          if (before[i].length > 0) expect(held.get(buffer)).toEqual([i, before[i]]);
          if (writes.includes(i)) held.set(buffer, [i, [...before[i], index]]);
          if (i < TRANSIENTS) spans.set(i, { buffer, first: now, ...spans.get(i), last: now });
        }
        now++;
      });
    });
    encode();

    for (let i = TRANSIENTS; i < HANDLES; i++)
      expect(held.get(handles[i].imported)?.[1] ?? []).toEqual(wanted[i]);
    let peak = 0;
    for (let at = 0; at < now; at++) {
      const alive = [...spans.values()].filter(({ first, last }) => first <= at && at <= last);
      expect(new Set(alive.map(({ buffer }) => buffer)).size).toBe(alive.length);
      peak = Math.max(peak, alive.length);
    }
    expect(pool.bytes).toBe(16 * peak);
    if (peak < spans.size) sharing++;
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(sharing).toBeGreaterThan(20);
});

test('transients of different shapes share nothing', () => {
  const output = imported();
  const shapes = [SHAPE, { ...SHAPE, format: 'r32uint' }, { ...SHAPE, mipLevelCount: 2 }, SHAPE];
  for (const shape of shapes) pass('texture', [], [graph.createTexture('t', shape), output]);
  for (const size of [16, 32, 16]) pass('buffer', [], [transient('b', size), output]);
  encode();
  expect(pool.bytes).toBe(128 + 128 + 160 + 16 + 32);
});

test("each pass's work is counted, and attachments count as reads and writes", () => {
  const [commands, depth] = [transient(), graph.createTexture('depth', SHAPE)];
  const picture = graph.createTexture('picture', SHAPE);
  graph.addCopyPass({ label: 'copy', reads: [picture], writes: [imported()], record() {} });
  graph.addRenderPass({
    label: 'colour',
    reads: [commands],
    color: { texture: picture, clear: [0, 0, 0, 0] },
    depth: { texture: depth, readOnly: true },
    record(recorder) {
      recorder.draw(3);
      recorder.draw(6);
      recorder.drawIndirect(commands, 0);
    },
  });
  pass('cull', [], [commands], (recorder) => {
    recorder.dispatch({}, {}, 5);
    recorder.dispatch({}, {}, 2, 3);
  });
  graph.addRenderPass({ label: 'depth', depth: { texture: depth, clear: 0 }, record() {} });

  const encoder = mockEncoder();
  expect(encode(encoder, (index) => index).passes).toMatchObject([
    { label: 'cull', kind: 'compute', dispatches: 2, workgroups: 11, draws: 0 },
    { label: 'depth', kind: 'render', texels: 32, textures: ['depth'] },
    { label: 'colour', draws: 3, vertices: 9, texels: 32, textures: ['picture'] },
    { label: 'copy', kind: 'copy' },
  ]);
  expect(encoder.passes).toMatchObject([
    { timestampWrites: 0 },
    { timestampWrites: 1, depthStencilAttachment: { depthLoadOp: 'clear', depthClearValue: 0 } },
    { timestampWrites: 2, depthStencilAttachment: { depthReadOnly: true } },
  ]);
});

test('a pass cannot use what it did not declare', () => {
  const other = graph.createTexture('other', SHAPE);
  pass('owner', [], [other, imported()]);
  pass('thief', [], [imported()], (recorder) => recorder.bindGroup({}, [other]));
  expect(encode).toThrow('"thief" uses "other" without declaring it');
});

test('a second frame creates no GPU object, and uploads its own bytes', () => {
  const [layout, output] = [{}, imported().imported];
  const frame = (value) => {
    const texture = graph.createTexture('pyramid', { ...SHAPE, mipLevelCount: 2 });
    const [scratch, uniform] = [transient(), graph.upload('view', Uint8Array.of(value, 0, 0, 0))];
    pass('pass', [uniform], [texture, scratch, graph.importBuffer(output)], (recorder) => {
      recorder.bindGroup(layout, [uniform, scratch, texture, { texture, mip: 1 }]);
    });
    encode();
    return uniform.imported.bytes[0];
  };
  expect(frame(1)).toBe(1);
  expect(device.created.splice(0).filter((each) => each.startsWith('view'))).toHaveLength(2);
  expect(frame(2)).toBe(2);
  expect(device.created).toEqual([]);
});

test('memory outlasts a short disuse, and is freed after a long one', () => {
  const output = imported().imported;
  const frames = (count, ...sizes) => {
    for (let i = 0; i < count; i++) {
      pass('pass', [], [graph.importBuffer(output), ...sizes.map((size) => transient('t', size))]);
      encode();
    }
  };
  const destroyed = () => device.buffers.map((buffer) => buffer.destroyed);
  frames(1, 16, 32);
  frames(10, 16);
  expect(pool.bytes).toBe(48);
  frames(100, 16);
  expect([pool.bytes, destroyed()]).toEqual([16, [0, 0, 1]]);
  pool.destroy();
  pool.destroy();
  expect([pool.bytes, destroyed()]).toEqual([0, [0, 1, 1]]);
});

test('a graph that is refused every frame holds no more memory than one', () => {
  for (let frame = 0; frame < 5; frame++) {
    pass('shade', [transient(), graph.upload('view', new Uint32Array(4))], [imported()]);
    expect(encode).toThrow('none writes');
  }
  expect(pool.bytes).toBe(16);
});
