/** Exact answers for the shapes that are composed from others, and for the curved ones. */
import { describe, expect, test } from 'vitest';

import { KERNELS } from '../../src/shared/field/kernels';
import { supportOf } from '../../src/shared/field/support';
import { dot, magnitude, normalized, scaled } from '../../src/shared/geometry/vector';
import { samplePoints } from '../support/arbitrary';
import { baked } from '../support/bake';
import { distanceAt, distances, evaluate, programFor, wholeTape } from '../support/field';
import { greatestGap } from '../support/targets';

const { PI, SQRT2, sqrt } = Math;
const points = samplePoints(1000, 1.2);

test('composed shapes add no instruction', () => {
  const composed = ['roundcone', 'prism', 'star', 'trapezoid', 'wedge', 'stairs'];
  expect(KERNELS.filter(({ name }) => composed.includes(name))).toEqual([]);
});

// prettier-ignore
test.each([
  [{ shape: 'roundcone', radius: 2, topRadius: 1, length: 4 }, [[0, 4, 0], 1], [[0, -2, 0], -2], [[sqrt(15), -1, 0], 2]],
  [{ shape: 'prism', radius: 2, height: 2 }, [[3, 0, 0], 1], [[0, 0, 3], 3 - sqrt(3)], [[0, 3, 0], 2]],
  [{ shape: 'prism', sides: 3, radius: 2, height: 9 }, [[0, 0, 3], 2], [[0, 0, -3], 1], [[0, 0, 0], -1]],
  [{ shape: 'star', radius: 2, innerRadius: 1, depth: 4 }, [[0, 3, 0], 1], [[0, 0, 0], -1], [[0, -1, 0], 0]],
  [{ shape: 'trapezoid', size: [4, 1, 2], topWidth: 2 }, [[2, 0.5, 0], 1 / SQRT2], [[3, -0.5, 0], 1]],
  [{ shape: 'wedge', size: [2, 2, 2] }, [[-1, 1, 0], SQRT2], [[0.9, 0, 0], -0.1]],
  [{ shape: 'stairs', size: [4, 2, 3], steps: 4 }, [[-1.7, -0.25, 0], 0.25], [[0.5, 0.6, 0], 0.1], [[-0.3, 0.9, 0], 0.5]],
  [{ shape: 'lens', radius: 4, thickness: 4 }, [[0, 3, 0], 1], [[0, 0, 6], 2], [[6, 5, 0], 5], [[0, 0, 0], -2]],
  [{ shape: 'lens', radius: 2, thickness: 8 }, [[0, 6, 0], 2], [[0, 0, 3], 1], [[5, -6, 0], 5]],
  [{ shape: 'superellipsoid', radii: [3, 1, 2] }, [[4, 0, 0], 1], [[0, 0, 1.8], -0.2], [[0, 0, 0], -1]],
])('%j has these distances', (shape, ...known) => {
  const measured = distances([shape], known.map(([point]) => point));
  expect(measured).toEqual(known.map(([, distance]) => expect.closeTo(distance, 5)));
});

// prettier-ignore
test.each([
  [{ shape: 'lens', radius: 0.7, thickness: 1.4 }, { shape: 'sphere', radius: 0.7 }, 1e-6],
  [{ shape: 'superellipsoid', radii: [0.7, 0.7, 0.7], exponent: 2 }, { shape: 'sphere', radius: 0.7 }, 2e-6],
  [{ shape: 'roundcone', radius: 0.3, topRadius: 0.3, length: 1 }, { shape: 'capsule', radius: 0.3, length: 1 }, 1e-6],
  [{ shape: 'trapezoid', size: [1, 0.8, 1.4], topWidth: 1, round: 0.2 }, { shape: 'box', size: [1, 0.8, 1.4], round: 0.2 }, 1e-4],
  [{ shape: 'prism', sides: 4, radius: SQRT2 / 2, height: 1, round: 9 }, { shape: 'sphere', radius: 0.5 }, 1e-4],
])('%j is %j', (shape, same, within) => {
  expect(greatestGap(distances([shape], points), distances([same], points))).toBeLessThan(within);
});

// prettier-ignore
test.each([
  [{ shape: 'prism', sides: 8, radius: 0.5, height: 0.6 }, 2 * SQRT2 * 0.25 * 0.6],
  [{ shape: 'star', tips: 6, radius: 0.6, innerRadius: 0.35, depth: 0.3 }, 3 * 0.6 * 0.35 * 0.3],
  [{ shape: 'stairs', size: [1, 0.6, 0.5], steps: 3 }, 0.3 * (2 / 3)],
  [{ shape: 'lens', radius: 0.6, thickness: 0.6 }, (PI * 0.3 * (3 * 0.36 + 0.09)) / 3],
  // An octahedron, a double cone, and 8 Γ(5/4)³ / Γ(7/4) of the product of the radii.
  [{ shape: 'superellipsoid', radii: [0.6, 0.5, 0.4], exponent: 1 }, (4 / 3) * 0.12],
  [{ shape: 'superellipsoid', radii: [0.5, 0.6, 0.5], exponent: 2, verticalExponent: 1 }, (2 * PI * 0.15) / 3],
  [{ shape: 'superellipsoid', radii: [0.6, 0.5, 0.4] }, 6.48199 * 0.12],
])('%j bakes closed, to its volume', (shape, volume) => {
  const mesh = baked(0.025, [shape]);
  expect([mesh.faults, mesh.shells]).toEqual([[], 1]);
  expect(mesh.volume / volume).toBeCloseTo(1, 2);
});

test('exactly on a side that rounding has tilted, the gradient points outward', () => {
  for (let sides = 3; sides <= 20; sides++) {
    const tape = wholeTape(programFor([{ shape: 'prism', sides, radius: 0.85, height: 1 }]));
    const [{ gradient }] = evaluate(tape, [[0.01, 0, 0.85 * Math.cos(PI / sides)]], 'gradient');
    expect(gradient[2]).toBeCloseTo(1, 5);
  }
});

describe('a superellipsoid', () => {
  const shape = { shape: 'superellipsoid', radii: [0.9, 0.3, 0.5], exponent: 3 };

  test('is dilated into one with larger radii', () => {
    const larger = { ...shape, radii: [1.1, 0.5, 0.7] };
    const dilated = { ...shape, modifiers: [{ op: 'dilate', amount: 0.2 }] };
    const outside = points.filter((point) => distanceAt([shape], point) > 0.1);
    expect(greatestGap(distances([dilated], outside), distances([larger], outside))).toBeLessThan(
      1e-5,
    );
  });

  test.each([1.2, 2, 9])(
    'with a vertical exponent of %d reaches as far as its surface',
    (power) => {
      const program = programFor([{ ...shape, verticalExponent: power }]);
      const norm = (a, b, m) => (Math.abs(a) ** m + Math.abs(b) ** m) ** (1 / m);
      const surface = points.map(([x, y, z]) =>
        scaled([x, y, z], 1 / norm(norm(x / 0.9, z / 0.5, 3), y / 0.3, power)),
      );
      for (const { distance, gradient } of evaluate(wholeTape(program), surface, 'gradient')) {
        expect(Math.abs(distance)).toBeLessThan(2e-6);
        const normal = normalized(gradient);
        const reach = Math.max(...surface.map((point) => dot(point, normal)));
        expect(supportOf(program.root, normal)).toBeCloseTo(reach, 4);
      }
    },
  );
});

test("a gyroid's wall is as thick as it says, all over", () => {
  const gyroid = { shape: 'gyroid', size: [9, 9, 9], period: 1, thickness: 0.1 };
  const answers = evaluate(wholeTape(programFor([gyroid])), points, 'gradient');
  const within = answers.filter(({ distance }) => distance < 0);
  const slopes = within.map(({ gradient }) => magnitude(gradient));
  expect([Math.min(...slopes), Math.max(...slopes)]).toEqual([
    expect.closeTo(1, 1),
    expect.closeTo(1, 1),
  ]);
  // The surface's area is 3.09 in each cube of the period.
  expect(within.length / points.length).toBeCloseTo(0.309, 1);
  expect(
    distances(
      [gyroid],
      [
        [0, 0, 0],
        [0.5, 0, 0],
        [3, -2, 1],
      ],
    ),
  ).toEqual(new Array(3).fill(expect.closeTo(-0.05, 5)));
});

describe('a thread', () => {
  // M8, in millimetres. ISO 724 gives its minor and pitch diameters as 6.647 and 7.188.
  const bolt = { shape: 'thread', radius: 4, pitch: 1.25, height: 10 };
  const nutOf = (thread, clearance) => [
    { shape: 'prism', radius: 7.5, height: 6 },
    { ...thread, height: 6, clearance, blend: 'subtract' },
  ];
  /** Anticlockwise from +X, as seen from above. */
  const at = (r, turns, y) => [r * Math.cos(2 * PI * turns), y, -r * Math.sin(2 * PI * turns)];

  test('has the ISO profile', () => {
    const onSurface = [
      [4, 0],
      [4, 1.25 / 16],
      [7.188 / 2, 1.25 / 4],
      [6.647 / 2, (1.25 * 3) / 8],
      [6.647 / 2, 1.25 / 2],
    ].flatMap(([r, y]) => [at(r, 0, y), at(r, 0, 2.5 - y)]);
    expect(distances([bolt], onSurface)).toEqual(onSurface.map(() => expect.closeTo(0, 3)));
    expect(distanceAt([bolt], [0, 0, 0])).toBeCloseTo(-6.647 / 2, 3);
  });

  test.each([
    [{}, 1.25],
    [{ leftHand: true }, -1.25],
    [{ starts: 3 }, 3.75],
  ])('with %j its crest rises by %d a turn', (keys, lead) => {
    const crest = [-0.7, -0.5, -0.2, 0.1, 0.25, 0.5].map((turns) => at(3.9, turns, turns * lead));
    expect(distances([{ ...bolt, ...keys }], crest)).toEqual(
      crest.map(() => expect.closeTo(-0.1, 4)),
    );
  });

  test('has a lead-in at the ends that are named', () => {
    const rims = [at(3.5, 0, 4.99), at(3.5, 0, -4.99)];
    const areSolid = (chamfer) => distances([{ ...bolt, chamfer }], rims).map((d) => d < 0);
    expect(['both', 'top', 'Bottom', 'none'].map(areSolid)).toEqual([
      [false, false],
      [false, true],
      [true, false],
      [true, true],
    ]);
    // The nut's countersink is open all round.
    const mouth = [0, 0.25, 0.5, 0.75].map((turns) => at(4.1, turns, 2.95));
    expect(Math.min(...distances(nutOf(bolt, 0.2), mouth))).toBeGreaterThan(0);
  });

  test.each([{}, { starts: 3, leftHand: true }, { angle: 0 }])(
    'with %j a bolt turns through its nut with the clearance to spare, and cannot be pulled out',
    (keys) => {
      const thread = { ...bolt, ...keys };
      const lead = 1.25 * (keys.starts ?? 1) * (keys.leftHand ? -1 : 1);
      const around = samplePoints(4000, 1).map(([r, turns, y]) => at(3.75 + 0.6 * r, turns, 3 * y));
      const inNut = distances(nutOf(thread, 0.2), around);
      const nut = around.filter((_, i) => inNut[i] < 0);
      const gapAt = (turns, rise) =>
        Math.min(
          ...distances([{ ...thread, rotation: [0, 360 * turns, 0], position: [0, rise, 0] }], nut),
        );
      for (const turns of [0, 0.3, -0.45]) expect(gapAt(turns, turns * lead)).toBeCloseTo(0.2, 2);
      expect(gapAt(0, 0.625)).toBeLessThan(-0.05);
    },
  );

  test('bakes closed, to its volume, and its nut to a ring', () => {
    const plain = { ...bolt, height: 3.75, chamfer: 'none' };
    const [outer, inner] = [4, 4 - (1.25 * 5 * sqrt(3)) / 16];
    const flanks = (outer ** 2 + outer * inner + inner ** 2) / 3;
    const volume = 3.75 * PI * (outer ** 2 / 8 + inner ** 2 / 4 + (5 / 8) * flanks);
    const rod = baked(0.14, [plain]);
    expect([rod.faults, rod.volume / volume]).toEqual([[], expect.closeTo(1, 2)]);
    expect(baked(0.2, nutOf(bolt, 0.2))).toMatchObject({ faults: [], shells: 1, genus: 1 });
  });
});
