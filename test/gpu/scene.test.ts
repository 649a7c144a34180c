/** What GPUScene adds to luma.gl's, and the law of its cost. */
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';

import { GPUCommandGraph } from '../../src/renderer/gpu/graph/command-graph';
import { GPU_SCENE_INVALID_REFERENCE as NONE, GPUScene } from '../../src/renderer/gpu/scene';
import { SlotSet } from '../../src/renderer/gpu/scene/slot-set';
import { mockDevice, SCENE_USAGE } from '../support/mock-device';

const bounds = { minimum: [-1, -2, -3], maximum: [4, 5, 6] };
const record = (id) => ({ id, bounds });
const counting = (length) => Float32Array.from({ length }, (_, i) => i);
function* records(count) {
  for (let id = 0; id < count; id++) yield record(id);
}

afterEach(() => vi.unstubAllGlobals());

test('a record reads back as the GPU holds it, and shares no memory with the caller', () => {
  const transform = counting(32).subarray(8, 24);
  const given = { id: 9, bounds: { ...bounds, maximum: [0.1, 5, 6] }, transform, groupId: 2 };
  const scene = new GPUScene(mockDevice(), { records: [given] });
  transform.fill(0);
  scene.getRecord(9).transform.fill(0);
  expect(scene.getRecord(9)).toEqual({
    id: 9,
    bounds: { ...bounds, maximum: [Math.fround(0.1), 5, 6] },
    transform: counting(32).slice(8, 24),
    groupId: 2,
    geometryId: NONE,
    commandSlot: NONE,
  });
  expect(scene.getRecord(0)).toBeUndefined();
});

test('holes and places that are no slots have no id, and are not listed', () => {
  const scene = new GPUScene(mockDevice(), { capacity: 5, records: records(4) });
  scene.mutate({ remove: [1, 2], insert: [record(7)] });
  const ids = [0, 1, 2, 3, 4, 5, -1, 1 / 32].map((slot) => scene.getRecordId(slot));
  expect(ids).toEqual([0, 7, undefined, 3, undefined, undefined, undefined, undefined]);
  expect([...scene.records()].map(({ id }) => id)).toEqual([0, 7, 3]);
});

test('an iterable of records needs a capacity, and goes up in one write', () => {
  const device = mockDevice();
  expect(() => new GPUScene(device, { records: records(3) })).toThrow('needs a capacity');
  expect(() => new GPUScene(device, { capacity: 9, records: records(Infinity) })).toThrow('of 9');
  expect(device.created).toEqual([]);
  new GPUScene(device, { capacity: 2000, records: records(1000) });
  expect(device.writes.map(({ byteLength }) => byteLength)).toEqual([128_000, 16]);
});

test('after an overflow, a resized scene keeps every slot and takes the rest', () => {
  const scene = new GPUScene(mockDevice(), { capacity: 3, records: records(2) });
  const insert = [10, 11, 12].map(record);
  const { overflowCount } = scene.mutate({ insert });
  scene.mutate({ remove: [1] });
  expect(() => scene.resized(2)).toThrow('3 slots in use');

  const larger = scene.resized(6);
  expect(larger.recordBuffer.bytes.subarray(0, 3 * 128)).toEqual(scene.recordBuffer.bytes);
  expect(larger.stateBuffer.bytes).toEqual(scene.stateBuffer.bytes);
  larger.mutate({ insert: insert.slice(-overflowCount) });
  expect([...larger.records()].map(({ id }) => id)).toEqual([0, 11, 10, 12]);
  expect([...scene.records()].map(({ id }) => id)).toEqual([0, 10]);
  larger.destroy();
  expect([scene, larger].map(({ recordBuffer }) => recordBuffer.destroyed)).toEqual([0, 1]);
});

test('an opaque scene knows no records, and cannot be resized', () => {
  const device = mockDevice();
  const buffer = () => device.createBuffer({ size: 256, usage: SCENE_USAGE });
  const [shared, state] = [buffer(), buffer()];
  const over = (buffers) => new GPUScene(device, { capacity: 2, recordCount: 2, buffers });
  const scene = over({ records: shared, state });
  expect([scene.getRecord(0), scene.getRecordId(0)]).toEqual([undefined, undefined]);
  expect([...scene.records()]).toEqual([]);
  expect(() => scene.resized(4)).toThrow('opaque');
  expect(() => over({ records: shared, state: shared })).toThrow('their own buffer');
});

test('each graph view leads to its field', () => {
  const device = mockDevice();
  const scene = new GPUScene(device, { capacity: 3, records: records(2) });
  const full = { ...record(9), transform: counting(16), groupId: 6, geometryId: 7, commandSlot: 8 };
  scene.mutate({ insert: [full] });
  scene.mutate({ remove: [0] });
  const last = ({ buffer, format, length, byteOffset, byteStride }) => {
    const [bytes, at] = [buffer.imported.bytes.buffer, byteOffset + (length - 1) * byteStride];
    return format === 'uint32'
      ? new Uint32Array(bytes, at)[0]
      : [...new Float32Array(bytes, at, 4)];
  };
  const view = scene.importToGraph(new GPUCommandGraph(device));
  const { objectIds, flags, groupIds, geometryIds, commandSlots } = view;
  expect([objectIds, flags, groupIds, geometryIds, commandSlots].map(last)).toEqual([
    9, 1, 6, 7, 8,
  ]);
  expect([view.boundsMinimum, view.boundsMaximum].flatMap(last)).toEqual([
    -1, -2, -3, 0, 4, 5, 6, 0,
  ]);
  expect(view.transformColumns.flatMap(last)).toEqual([...counting(16)]);
  expect([view.count, view.activeCount, view.overflow].map(last)).toEqual([3, 2, 0]);

  expect(() => scene.importToGraph(new GPUCommandGraph(mockDevice()))).toThrow('different devices');
  scene.destroy();
  expect(() => scene.importToGraph(new GPUCommandGraph(device))).toThrow('destroyed');
});

test('a slot set knows its ends, across words and levels', () => {
  const slots = fc.constantFrom(0, 1, 30, 31, 32, 63, 1023, 1024, 32_767, 32_768, 39_999);
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom('add', 'delete'), slots)), (steps) => {
      const [set, model] = [new SlotSet(40_000), new Set()];
      for (const [step, slot] of steps) {
        for (const each of [set, model]) each[step](slot);
        const sorted = [...model].sort((a, b) => a - b);
        expect([set.least(), set.greatest()]).toEqual([sorted[0], sorted.at(-1)]);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

/** Counts the elements touched in every typed array and Map that is made from now on. */
function meter() {
  const work = { touched: 0 };
  const costOf = (target, method, args) => {
    if (target.size !== undefined)
      return ['get', 'set', 'delete'].includes(method) ? 1 : target.size;
    if (method === 'set') return args[0].length;
    if (method === 'fill' || method === 'copyWithin') return (args[2] ?? Infinity) - args[1];
    return target.length;
  };
  const watcher = {
    get(target, key) {
      work.touched++;
      if (typeof target[key] !== 'function') return target[key];
      return (...args) => {
        work.touched += costOf(target, key, args);
        return target[key](...args);
      };
    },
    set: (target, key, value) => ++work.touched && Reflect.set(target, key, value),
  };
  const construct = (Type, args) => {
    const made = new Type(...args);
    work.touched += made.length ?? made.size;
    return new Proxy(made, watcher);
  };
  for (const name of ['Uint32Array', 'Int32Array', 'Float32Array', 'Map'])
    vi.stubGlobal(name, new Proxy(globalThis[name], { construct }));
  return work;
}

test('a transaction costs what it touches, whatever the capacity', () => {
  const work = meter();
  const [small, large] = [1000, 64_000].map((capacity) => {
    const scene = new GPUScene(mockDevice(), { capacity, records: records(capacity) });
    const cost = (mutation) => {
      const before = work.touched;
      const { uploadedByteLength } = scene.mutate(mutation);
      return { touched: work.touched - before, uploadedByteLength };
    };
    const last = capacity - 1;
    const costs = [
      cost({ update: [{ id: 5, transform: Array(16).fill(1) }] }),
      cost({ insert: [record(capacity)] }),
      cost({ compact: true }),
      cost({ remove: [last - 1] }),
      cost({ insert: [record(last - 1)] }),
    ];
    // The last record then lies beyond nothing but holes, which a scan would have to cross.
    scene.mutate({ remove: Array.from({ length: capacity - 2 }, (_, i) => i + 1) });
    return [...costs, cost({ remove: [last] }), cost({ insert: [record(last)] })];
  });
  vi.unstubAllGlobals();
  large.forEach(({ touched, uploadedByteLength }, i) => {
    expect(uploadedByteLength).toBe(small[i].uploadedByteLength);
    // The trees of slots have four levels in place of two.
    expect(touched).toBeLessThan(2 * small[i].touched);
  });
});
