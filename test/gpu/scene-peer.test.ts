/** The same calls on Kiln's GPUScene and on luma.gl's: the same results, writes and refusals. */
import { GPUScene as LumaScene } from '@luma.gl/gpgpu/gpu-core';
import fc from 'fast-check';
import { expect, test } from 'vitest';

import { GPU_SCENE_INVALID_REFERENCE as NONE, GPUScene } from '../../src/renderer/gpu/scene';
import { mockDevice, mockLumaDevice, SCENE_USAGE } from '../support/mock-device';

const REFUSED = 'refused';
const IDS = [...Array(14).keys(), 0x80000000, 0xfffffffe];

const mostly = (usual, ...odd) =>
  fc.oneof({ arbitrary: usual, weight: 40 }, fc.constantFrom(...odd));
const numbers = (length) =>
  fc.array(fc.double({ min: -1e6, max: 1e6, noNaN: true }), {
    minLength: length,
    maxLength: length,
  });

const UNIT = { minimum: [0, 0, 0], maximum: [1, 1, 1] };
const bounds = mostly(
  fc.tuple(numbers(3), numbers(3)).map(([a, b]) => ({
    minimum: a.map((value, i) => Math.min(value, b[i])),
    maximum: a.map((value, i) => Math.max(value, b[i])),
  })),
  { ...UNIT, minimum: [0, 0, 2] },
  { ...UNIT, minimum: [0, 1 + 1e-12, 0] },
  { ...UNIT, minimum: [NaN, 0, 0] },
  { ...UNIT, minimum: [0, 0] },
  { ...UNIT, maximum: [1, 1e39, 1] },
  undefined,
);
const transform = mostly(
  fc.option(numbers(16), { nil: undefined }),
  Array(15).fill(0),
  Array(17).fill(0),
  Array(16).fill(-1e39),
  Array(16).fill(NaN),
);
const reference = mostly(fc.constantFrom(0, 5, NONE, undefined), -1, 0.5, 2 ** 32, NaN);
const fields = (requiredKeys) =>
  fc.record(
    { bounds, transform, groupId: reference, geometryId: reference, commandSlot: reference },
    { requiredKeys },
  );

/** Picks ids once the scene's contents are known, so that most transactions are valid. */
const choice = mostly(fc.nat(), ...[3, 4, NONE, -1, 1.5, 2 ** 32].map((id) => ({ id })));
const some = (item) => fc.array(item, { maxLength: 4 });
const transaction = fc.record(
  {
    remove: some(choice),
    update: some(fc.tuple(choice, fields([]))),
    insert: some(fc.tuple(choice, fields(['bounds']))),
    compact: fc.constantFrom(false, true),
  },
  { requiredKeys: [] },
);

function resolved({ remove, update, insert, compact }, scene) {
  const live = IDS.filter((id) => scene.getRecordIndex(id) !== undefined);
  const free = IDS.filter((id) => !live.includes(id));
  const take = (ids, pick) =>
    pick.id === undefined ? ids.splice(pick % ids.length, 1) : [pick.id];
  const withIds = (ids, items) =>
    items?.flatMap(([pick, rest]) => take(ids, pick).map((id) => ({ ...rest, id })));
  return {
    remove: remove?.flatMap((pick) => take(live, pick)),
    update: withIds(live, update),
    insert: withIds(free, insert),
    compact,
  };
}

function outcome(call) {
  try {
    return call();
  } catch {
    return REFUSED;
  }
}

/** @param borrow The sizes and the usage of buffers to hand over, which hold leftovers. */
function side(Scene, device, { borrow, ...props }) {
  const buffer = (label, size) => {
    const made = device.createBuffer({ label, id: label, size, byteLength: size, ...borrow });
    made.bytes.fill(7);
    return made;
  };
  const buffers = borrow && {
    records: buffer('r', borrow.records),
    state: buffer('s', borrow.state),
  };
  const scene = outcome(() => new Scene(device, { ...props, buffers }));
  // luma.gl fills a new state buffer as it creates it. The bytes are compared all the same.
  device.writes.length = 0;
  const observe = () => ({
    writes: device.writes.splice(0),
    buffers: device.buffers.map(({ label, usage, bytes, destroyed }) => ({
      label,
      usage,
      destroyed,
      bytes: Buffer.from(bytes).toString('hex'),
    })),
    scene: scene !== REFUSED && {
      ...scene.stats,
      id: scene.id,
      mutable: scene.mutable,
      slots: IDS.map((id) => scene.getRecordIndex(id)),
      offsets: [-1, 0, 0.5, 3, 8].map((slot) => outcome(() => scene.getRecordByteOffset(slot))),
    },
  });
  return { scene, observe };
}

/** Gives what each transaction came to, or nothing if the props were refused. */
function expectAgreement(props, transactions) {
  const ours = side(GPUScene, mockDevice(), props);
  const theirs = side(LumaScene, mockLumaDevice(), props);
  expect(ours.observe()).toEqual(theirs.observe());
  if (theirs.scene === REFUSED) return undefined;
  const both = (call) => {
    const result = outcome(() => call(theirs.scene));
    expect(outcome(() => call(ours.scene))).toEqual(result);
    expect(ours.observe()).toEqual(theirs.observe());
    return result;
  };
  const results = transactions.map((each) => {
    const mutation = resolved(each, theirs.scene);
    return both((scene) => scene.mutate(mutation));
  });
  both((scene) => scene.compact());
  both((scene) => scene.destroy());
  both((scene) => scene.destroy());
  expect(both((scene) => scene.mutate({}))).toBe(REFUSED);
  return results;
}

const plainRecords = (count) => IDS.slice(0, count).map((id) => ({ id, bounds: UNIT }));

test('random transactions', () => {
  const results = [];
  const script = fc.array(transaction, { minLength: 6, maxLength: 16 });
  fc.assert(
    fc.property(fc.nat(8), fc.integer({ min: 1, max: 4 }), script, (count, spare, transactions) => {
      const props = { capacity: count + spare, records: plainRecords(count) };
      results.push(...expectAgreement(props, transactions));
    }),
    { seed: 1, numRuns: 250 },
  );
  const count = (holds) => results.filter(holds).length;
  expect(count((result) => result === REFUSED)).toBeGreaterThan(100);
  expect(count((result) => result.overflowCount > 0)).toBeGreaterThan(100);
  expect(count((result) => result.moves?.length > 0)).toBeGreaterThan(100);
  expect(count((result) => result.activeCount < result.recordCount)).toBeGreaterThan(100);
});

test('random props, with owned, borrowed and opaque buffers', () => {
  const count = mostly(fc.constantFrom(undefined, undefined, 0, 2, 3), -1, 1.5, 5);
  const record = fc.tuple(mostly(fc.constantFrom(...IDS), NONE, -1), fields(['bounds']));
  const props = fc.record(
    {
      id: fc.constant('named'),
      capacity: mostly(fc.constantFrom(undefined, 2, 4, 4, 4), 0, -1, 2.5, NaN),
      records: fc.array(
        record.map(([id, rest]) => ({ ...rest, id })),
        { maxLength: 3 },
      ),
      recordCount: count,
      activeCount: count,
      borrow: fc.record({
        records: mostly(fc.constantFrom(512, 640), 508),
        state: mostly(fc.constantFrom(16, 32), 12),
        usage: mostly(fc.constant(SCENE_USAGE | 256), ...[4, 8, 128].map((u) => SCENE_USAGE - u)),
      }),
      ownsBuffers: fc.constantFrom(true, false, {}, { state: true }, { records: true }),
    },
    { requiredKeys: ['capacity'] },
  );
  const seen = { refused: 0, owned: 0, borrowed: 0, opaque: 0 };
  fc.assert(
    fc.property(props, fc.array(transaction, { maxLength: 2 }), (given, transactions) => {
      const results = expectAgreement(given, [{}, ...transactions]);
      const kind = given.borrow ? 'borrowed' : 'owned';
      seen[!results ? 'refused' : results[0] === REFUSED ? 'opaque' : kind]++;
    }),
    { seed: 1, numRuns: 1500 },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
});
