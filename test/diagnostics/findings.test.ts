import { describe, expect, test } from 'vitest';

import { Diagnostician } from '../../src/shared/diagnostics/diagnostician';
import { MOST_FOOTPRINTS, Marks } from '../../src/shared/diagnostics/marks';
import { affineOf, mapPoint } from '../../src/shared/geometry/affine';
import { Motion } from '../../src/shared/motion/motion';
import { motionPlanOf } from '../../src/shared/motion/plan';
import { bake } from '../support/bake';
import { AT_REST, box, collided, evidenceOf, reportOf, selectionOf } from '../support/diagnosis';

const CUBE = [1, 1, 1];
const one = (creation, placement = {}) => ({
  creations: { it: creation },
  placements: [{ id: 1, creation: 'it', ...placement }],
});
const kindsOf = ({ findings }) => findings.map(({ kind }) => kind);
const budgetOf = (cell) => (cell * Math.sqrt(3)) / 2 + 0.0002;

describe('no false finding', () => {
  const rounded = (position) => box(CUBE, position, { round: 0.25 });
  test.each([
    [
      'a rounded, turned box',
      one(collided(0.05, box([2, 1, 0.6], [0, 1, 0], { round: 0.25, rotation: [20, 35, 50] }))),
    ],
    [
      'a sharp box, in a turned and mirrored placement far away',
      one(collided(0.05, box([1, 0.7, 0.5], [0, 0, 0], { rotation: [0, 30, 10] })), {
        rotation: [40, 10, 70],
        scale: [-2, 2, 2],
        position: [9000, 5, -4000],
      }),
    ],
    ['a sharp box under an uneven scale', one(collided(0.05, box(CUBE)), { scale: [3, 0.5, 1] })],
    [
      'a sphere in a capsule',
      one(
        collided(
          0.05,
          { shape: 'sphere', radius: 0.4, position: [0.3, 0, 0] },
          { shape: 'capsule', radius: 0.25, length: 1, rotation: [0, 0, 30] },
        ),
      ),
    ],
    [
      'sharp boxes that touch',
      one(collided(0.07, box(CUBE), box(CUBE, [1, 0, 0]), box([0.5, 1, 0.5], [0.5, 1, 0])), {
        rotation: [0, 25, 0],
      }),
    ],
    [
      'the groove that three rounded boxes share',
      one(collided(0.08, rounded([0, 0, 0]), rounded([1, 0, 0]), rounded([0, 1, 0]))),
    ],
    [
      'one shape under two colliders that touch',
      one({
        cell: 0.07,
        shapes: [box([2, 1, 1])],
        colliders: [box(CUBE, [-0.5, 0, 0]), box(CUBE, [0.5, 0, 0])],
      }),
    ],
    [
      'a doorway with a collider on each side and above',
      one({
        cell: 0.07,
        shapes: [box([3, 2, 0.4]), box([1, 1.5, 0.4], [0, -0.25, 0], { blend: 'subtract' })],
        colliders: [
          box([1, 2, 0.4], [-1, 0, 0]),
          box([1, 2, 0.4], [1, 0, 0]),
          box([1, 0.5, 0.4], [0, 0.75, 0]),
        ],
      }),
    ],
    [
      'bake groups that touch',
      one({
        cell: 0.1,
        shapes: [box(CUBE), box(CUBE, [1, 0, 0], { bake: { cell: 0.05 } })],
        colliders: [box([2, 1, 1], [0.5, 0, 0])],
      }),
    ],
  ])('%s', (_, world) => {
    const { findings, coverage } = reportOf(world);
    expect(findings).toEqual([]);
    for (const { clean, unknown } of [
      coverage.comparisons['collider-field'],
      coverage.comparisons['field-mesh'],
    ]) {
      expect(clean).toBeGreaterThan(500);
      expect(unknown).toBeLessThan(clean / 100);
    }
  });

  test('placements that touch side by side, stand on each other, or share a face that a floor hides', () => {
    const { findings, coverage } = reportOf({
      creations: {
        cube: collided(0.1, box(CUBE)),
        low: collided(0.1, box([0.6, 0.4, 0.6])),
        floor: { cell: 0.2, shapes: [box([8, 1, 8])] },
      },
      placements: [
        { id: 1, creation: 'floor', position: [0, -1, 0] },
        { id: 2, creation: 'cube' },
        { id: 3, creation: 'cube', position: [1, 0, 0], rotation: [0, 90, 0] },
        { id: 4, creation: 'cube', position: [0.5, 1, 0.2] },
        { id: 5, creation: 'low', position: [-0.5, -0.3, 0] },
      ],
    });
    expect(findings).toEqual([]);
    expect(coverage.comparisons.coincidence.enclosed).toBeGreaterThan(10);
  });

  test('a collider that overshoots only where the ground buries it', () => {
    const post = { cell: 0.1, shapes: [box(CUBE)], colliders: [box([1, 1.5, 1], [0, -0.25, 0])] };
    const ground = { cell: 0.25, shapes: [box([4, 2, 4], [0, -1.5, 0])] };
    expect(kindsOf(reportOf({ creations: { post } }))).toEqual(['collider-outside']);
    expect(reportOf({ creations: { post, ground } }).findings).toEqual([]);
  });
});

describe('collider against field', () => {
  const planted = (collider, rest = {}) =>
    reportOf(
      one({
        cell: 0.05,
        shapes: [box(CUBE), box(CUBE, [2, 0, 0])],
        colliders: [box(CUBE), collider],
        ...rest,
      }),
    );

  test('a planted wrong collider is one finding, with its gap, and the mesh is not blamed', () => {
    const { findings, coverage } = planted(box([1, 1.3, 1], [2, 0.15, 0], { name: 'lid' }));
    expect(findings).toMatchObject([
      {
        number: 1,
        kind: 'collider-outside',
        comparison: 'collider-field',
        placement: 1,
        collider: 1,
      },
    ]);
    expect(findings[0].worst.gap).toBeCloseTo(0.3, 3);
    expect(findings[0].message).toContain('collider 1 ("lid") stands 30 cm outside');
    expect(findings[0].witnesses).toBe(coverage.comparisons['collider-field'].red);
    expect(coverage.comparisons['field-mesh'].red).toBe(0);
  });

  test('the budget is half the diagonal of a cell, with no allowance', () => {
    const raised = (by) => planted(box([1, 1 + by, 1], [2, by / 2, 0])).findings;
    expect(raised(budgetOf(0.05) - 0.001)).toEqual([]);
    expect(raised(budgetOf(0.05) + 0.001)[0].worst.budget).toBeCloseTo(budgetOf(0.05), 9);
  });

  test("a fillet that only the collider has is a finding, and so is a sharp collider's corner over a fillet", () => {
    const sunk = planted(box(CUBE, [2, 0, 0], { round: 0.3 })).findings;
    expect(sunk).toMatchObject([{ kind: 'collider-inside', collider: 1 }]);
    expect(sunk[0].worst.gap).toBeCloseTo(0.3 * (1 - Math.sqrt(1 / 3)), 3);
    const [proud] = reportOf(
      one({ cell: 0.05, shapes: [box(CUBE, [0, 0, 0], { round: 0.3 })], colliders: [box(CUBE)] }),
    ).findings;
    expect(proud.worst.gap).toBeCloseTo(0.3 * (Math.sqrt(3) - 1), 3);
  });

  test('a shape with no collider is uncovered, unless the field collides too', () => {
    const small = box([0.5, 0.5, 0.5]);
    expect(planted(small).findings).toMatchObject([{ kind: 'uncovered', collider: null }]);
    expect(planted(box([0.5, 0.5, 0.5], [2, 0, 0]), { collision: 'both' }).findings).toEqual([]);
  });

  test('a collider across a flush doorway is found, though the field reads zero there', () => {
    const wall = box([3, 2, 0.4]);
    const shapes = [wall, box([1, 1.5, 0.4], [0, -0.25, 0], { blend: 'subtract' })];
    const { findings } = reportOf(one({ cell: 0.07, shapes, colliders: [wall] }));
    expect(findings).toMatchObject([{ kind: 'collider-outside', collider: 0 }]);
    expect(findings[0].worst.gap).toBeGreaterThan(0.4);
    expect(findings[0].worst.gap).toBeLessThan(0.501);
  });

  test('under an uneven scale the gap is measured in the world', () => {
    const creation = {
      cell: 0.04,
      shapes: [box(CUBE)],
      colliders: [box([1.2, 1, 1], [0.1, 0, 0])],
    };
    expect(reportOf(one(creation, { scale: [4, 1, 1] })).findings[0].worst.gap).toBeCloseTo(0.8, 3);
  });
});

describe('field against mesh', () => {
  const ball = (radius) => ({ shape: 'sphere', radius });

  test('a plate that the lattice misses is solid where nothing is drawn', () => {
    const shapes = [box(CUBE), box([1, 0.01, 0.8], [0.9, 0.07, 0])];
    const { findings, coverage } = reportOf(one({ cell: 0.1, shapes }));
    expect(findings).toMatchObject([{ kind: 'undrawn', comparison: 'field-mesh' }]);
    expect(findings[0].worst.gap).toBeGreaterThan(0.8);
    expect(coverage.comparisons['collider-field']).toEqual({
      red: 0,
      clean: 0,
      unknown: 0,
      enclosed: 0,
    });
  });

  test("each witness has its own triangle's budget, and not the coarsest solid's", () => {
    const shapes = [
      { ...ball(0.6), position: [3, 0, 0] },
      { ...ball(0.3), name: 'fine', bake: { cell: 0.03 } },
    ];
    const swollen = (solid) =>
      solid.group ? { ...solid, chunks: bake(0.03, [ball(0.36)]).chunks } : solid;
    const { findings } = reportOf(one({ cell: 0.2, shapes }), swollen);
    expect(kindsOf({ findings }).sort()).toEqual(['stray', 'undrawn']);
    for (const { solid, worst } of findings) {
      expect(solid).toBe('fine');
      expect(worst.gap).toBeCloseTo(0.06, 2);
      expect(worst.budget).toBeCloseTo(budgetOf(0.03), 9);
    }
  });

  test('with no mesh a witness is unknown, and a wrong collider is still found', () => {
    const creation = { cell: 0.1, shapes: [ball(0.5)], colliders: [ball(0.8)] };
    const report = reportOf(one(creation), (solid) => ({ ...solid, chunks: undefined }));
    expect(kindsOf(report)).toEqual(['collider-outside']);
    expect(report.coverage.comparisons['field-mesh']).toMatchObject({ red: 0, clean: 0 });
    expect(report.coverage.comparisons['field-mesh'].unknown).toBeGreaterThan(50);
  });
});

test('exposed faces that coincide are one finding for each pair, and a millimetre apart are none', () => {
  const world = (lift) => ({
    creations: {
      floor: { cell: 0.2, shapes: [box([6, 1, 6])] },
      inlay: { cell: 0.05, shapes: [box([1, 0.4, 1])] },
    },
    placements: [
      { id: 0, creation: 'floor' },
      {
        id: 7,
        creation: 'inlay',
        position: [1, 0.3 + lift, 0],
        rotation: [0, 30, 0],
        scale: [-1, 1, 1],
      },
    ],
  });
  const { findings } = reportOf(world(0));
  expect(findings).toMatchObject([{ kind: 'coincident', placement: 0, other: 7 }]);
  expect(findings[0].worst.position[1]).toBeCloseTo(0.5, 4);
  expect(findings[0].worst.normal[1]).toBeCloseTo(1, 4);
  expect(reportOf(world(0.001)).findings).toEqual([]);
});

describe('what is kept, and what moves', () => {
  const tall = { cell: 0.1, shapes: [box(CUBE)], colliders: [box([1, 1.4, 1], [0, 0.2, 0])] };
  const frames = [{}, { position: [5, 0, 0], rotation: [30, 40, 50], scale: [1, -1, 1] }];
  const world = {
    creations: { tall },
    placements: frames.map((each, id) => ({ id, creation: 'tall', ...each })),
  };

  test('a copy has its findings where it stands, and a move examines nothing again', () => {
    const [selection, diagnostician] = [selectionOf(world), new Diagnostician()];
    const stepsOf = (each) => [...diagnostician.diagnose('colliders', each, AT_REST)].length;
    const first = stepsOf(selection);
    const [own, copy] = evidenceOf(selection).report.findings;
    mapPoint(affineOf(frames[1]), own.worst.position).forEach((value, i) =>
      expect(copy.worst.position[i]).toBeCloseTo(value, 9),
    );
    const moved = { ...selection.placed[1], toWorld: affineOf({ position: [9, 0, 0] }) };
    expect(stepsOf({ ...selection, placed: selection.placed.with(1, moved) })).toBeLessThan(
      first / 5,
    );
  });

  test('a copy of another size has gaps of its own', () => {
    const placements = [1, 1.2].map((scale, id) => ({
      id,
      creation: 'tall',
      scale,
      position: [5 * id, 0, 0],
    }));
    const gaps = reportOf({ ...world, placements }).findings.map(({ worst }) => worst.gap);
    expect(gaps).toEqual([expect.closeTo(0.48, 3), expect.closeTo(0.4, 3)]);
  });

  test('a finding follows its body', () => {
    const selection = selectionOf({
      ...world,
      placements: [{ id: 1, creation: 'tall', body: {} }],
    });
    const posed = new Motion(motionPlanOf(selection.document)).at(0, {
      driven: [{ id: 1, epoch: 0, position: [0, 3, 0] }],
    });
    const [{ worst, bounds }] = evidenceOf(selection, 'colliders', { posed, played: undefined })
      .report.findings;
    expect([worst.position[1], worst.nearest[1], bounds.max[1]]).toEqual(
      [3.9, 3.5, 3.9].map((y) => expect.closeTo(y, 3)),
    );
  });

  test('with more red witnesses than masks, there are no masks', () => {
    const marks = new Marks([0, 0, 0]);
    const witness = { verdict: 'red', position: [0, 0, 0], nearest: null };
    for (let i = 0; i < MOST_FOOTPRINTS; i++) marks.witness(witness, 1);
    expect(marks.drawn.footprints).toHaveLength(4 * MOST_FOOTPRINTS);
    marks.witness(witness, 1);
    expect(marks.drawn.footprints).toBeNull();
  });
});
