import { expect, test } from 'vitest';

import { diagnose } from '../../src/main/diagnostics/diagnose';
import { LIMITS } from '../../src/shared/limits';
import { box } from '../support/diagnosis';
import { openPlay } from '../support/playing';

const SLAB = box([4, 1, 4], [0, -0.5, 0]);
const REQUEST = { view: 'colliders', around: [0, 0, 0], isolated: [], hiddenGroups: [] };

/** A character on a floor whose collider stands this much above it. */
const raised = (by) => ({
  creations: {
    floor: { cell: 0.1, shapes: [SLAB], colliders: [box([4, 1 + by, 4], [0, by / 2 - 0.5, 0])] },
  },
  characters: { walker: { position: [0.3, 0.8, 0.2] } },
});

async function contactsOf(world, ticks = 45) {
  const { run } = await openPlay(world);
  return run(`world.play simulate; world.wait ${ticks}; world.findings contacts`);
}

test.each([
  [0, 'clean', 'clean', []],
  [0.15, 'red', 'red', ['collider-outside', 'unsupported']],
  [0.5, 'red', 'unknown', ['collider-outside']],
])('a character %d m above the drawn floor', async (by, collider, support, kinds) => {
  const { tick, contacts, findings } = await contactsOf(raised(by));
  expect(tick).toBe(45);
  expect(contacts).toMatchObject([
    {
      mover: { kind: 'character', name: 'walker' },
      other: { kind: 'collider', index: 0 },
      isGround: true,
      witnesses: {
        'collider-field': { verdict: collider, gap: expect.closeTo(by, 3) },
        'field-mesh': { verdict: 'clean' },
        support: { verdict: support },
      },
    },
  ]);
  expect(findings.map(({ kind }) => kind)).toEqual(kinds);
});

test('a wall beside the feet is no support, whether it is near or far', async () => {
  const wall = box([1, 3, 1], [0.85, 0, 0.2]);
  const world = raised(0.5);
  Object.assign(world.creations.floor, { shapes: [SLAB, wall] });
  const [{ witnesses }] = (await contactsOf(world)).contacts;
  expect(witnesses.support).toMatchObject({ verdict: 'unknown', gap: null });
  expect(witnesses['collider-field'].verdict).toBe('clean');
});

test('contacts on a platform that has moved, and between bodies that have fallen, are clean', async () => {
  const keys = [{ time: 0 }, { time: 0.5, position: [0, 0.6, 0], rotation: [0, 20, 0] }];
  const { contacts, findings, coverage } = await contactsOf(
    {
      creations: {
        lift: { cell: 0.1, shapes: [SLAB] },
        crate: { cell: 0.05, shapes: [box([0.6, 0.6, 0.6], [0, 0, 0], { round: 0.05 })] },
      },
      placements: [
        { id: 1, creation: 'lift', motion: { keys, repeat: 'once' } },
        { id: 2, creation: 'crate', position: [0, 0.35, 0], body: {} },
        { id: 3, creation: 'crate', position: [0.05, 1, 0], body: {} },
      ],
    },
    90,
  );
  expect(new Set(contacts.map(({ other }) => other.kind))).toEqual(new Set(['field', 'body']));
  expect(Math.min(...contacts.map(({ position }) => position[1]))).toBeCloseTo(0.6, 2);
  expect(findings).toEqual([]);
  expect(coverage.comparisons['field-mesh']).toEqual({
    red: 0,
    clean: contacts.length,
    unknown: 0,
    enclosed: 0,
  });
});

test("a body's fitted shape is held against its field, and a diagnosis changes no hash", async () => {
  const world = {
    creations: {
      floor: { cell: 0.2, shapes: [SLAB] },
      can: { cell: 0.04, shapes: [{ shape: 'cylinder', radius: 0.4, height: 0.6 }] },
    },
    placements: [
      { id: 1, creation: 'floor' },
      { id: 2, creation: 'can', position: [0, 1, 0], rotation: [10, 0, 20], body: {} },
    ],
  };
  const { run } = await openPlay(world);
  const { findings } = await run('world.findings');
  expect(findings).toMatchObject([{ placement: 2, kind: 'collider-outside' }]);
  expect(findings[0].message).toMatch(/^its body's box stands 16 cm outside/);
  expect(await run('world.findings contacts')).toMatchObject({ tick: null, contacts: [] });
  const play = (between) =>
    run(`world.play simulate; world.wait 30; ${between}; world.wait 30; world.hash`);
  expect(await play('world.findings; world.findings contacts')).toEqual(await play('world.hash'));
});

test('a mesh is never held against another version of its field', async () => {
  const ball = { cell: 0.05, shapes: [{ id: 'ball', shape: 'sphere', radius: 0.5 }] };
  const { host, run } = await openPlay({ creations: { ball } }, { watch: true });
  await host.bakery.settled();
  const before = await diagnose(host, REQUEST);
  expect(await diagnose(host, REQUEST)).toBe(before);
  await run('world.set ball radius 0.9');
  expect((await diagnose(host, REQUEST)).report).toMatchObject({
    findings: [],
    coverage: { examined: 0, baking: 1 },
  });
  const { findings, coverage } = await run('world.findings');
  expect([findings, coverage.examined, coverage.comparisons['field-mesh'].unknown]).toEqual([
    [],
    1,
    0,
  ]);
});

test('of too many placements the nearest are examined, while other work goes on', async () => {
  const count = LIMITS.examined + 40;
  const { host } = await openPlay({
    creations: { cube: { cell: 0.2, shapes: [box([1, 1, 1])] } },
    // The last lies in the one before it.
    placements: Array.from({ length: count }, (_, id) => ({
      id,
      creation: 'cube',
      position: [3 * Math.min(id, count - 2), 0, 0],
    })),
  });
  await host.bakery.settled();
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  const { report } = await diagnose(host, REQUEST).finally(() => clearInterval(timer));
  expect(turns).toBeGreaterThan(0);
  expect(report).toMatchObject({
    findings: [],
    coverage: { examined: LIMITS.examined, leftOut: 40 },
  });
  const far = await diagnose(host, { ...REQUEST, around: [3 * count, 0, 0] });
  expect(far.report.findings).toMatchObject([
    { kind: 'coincident', placement: count - 2, other: count - 1 },
  ]);
});
