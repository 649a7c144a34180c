import { describe, expect, test } from 'vitest';

import { boundsOf, censusOf, lipschitzOf } from '../../src/shared/field/analysis';
import { ProgramBuilder } from '../../src/shared/field/builder';
import { LIMITS } from '../../src/shared/limits';
import { distanceAt, evaluate, programFor, wholeTape } from '../support/field';

describe('the builder', () => {
  test.each([
    [(b) => b.shape('spere', { radius: 1 }), 'unknown shape "spere". Did you mean "sphere"?'],
    [(b) => b.shape('plane', {}, { blend: 'merge' }), 'unknown blend "merge"'],
    [(b) => b.shape('plane', {}, { modifiers: [{ op: 'melt' }] }), 'unknown modifier "melt"'],
    [(b) => b.shape('sphere', { radius: NaN }), 'sphere: radius'],
    [(b) => b.shape('plane', {}, { scale: 0 }), 'scale'],
    [(b) => b.endScope(), 'no scope is open'],
    [(b) => b.beginScope().build(), 'never ended'],
  ])('refuses %s', (misuse, cause) => {
    expect(() => misuse(new ProgramBuilder())).toThrow(cause);
  });

  test('nests scopes as deep as the limit, each with a full set of modifiers, and no deeper', () => {
    const builder = new ProgramBuilder();
    const modifiers = new Array(LIMITS.modifiersPerNode).fill({ op: 'twist', rate: 0 });
    for (let depth = 0; depth < LIMITS.scopeDepth; depth++) {
      builder.shape('sphere', { radius: 40 - depth }).beginScope({ blend: 'subtract', modifiers });
    }
    expect(() => builder.beginScope()).toThrow('nested more than 32 deep');
    builder.shape('sphere', { radius: 8 }, { modifiers });
    for (let depth = 0; depth < LIMITS.scopeDepth; depth++) builder.endScope();

    const program = builder.build();
    expect(censusOf(program.root)).toEqual({ shapes: 33, scopeDepth: 32 });
    const shells = [39.5, 38.5, 9.5, 8.5, 7.5].map((x) => [x, 0, 0]);
    const inside = evaluate(wholeTape(program), shells).map(({ distance }) => distance < 0);
    expect(inside).toEqual([true, false, true, false, true]);
  });
});

describe('bounds', () => {
  const boundsFor = (shapes, rest) => boundsOf(programFor(shapes, rest).root);
  const plane = (rotation, position, blend = 'intersect') => ({
    shape: 'plane',
    rotation,
    position,
    blend,
  });
  const ball = { shape: 'sphere', radius: 1 };

  test('a plane is unbounded, until something limits it', () => {
    expect(boundsFor([{ shape: 'plane' }, { ...ball, blend: 'subtract' }]).state).toBe('unbounded');
    expect(boundsFor([{ shape: 'plane' }, { ...ball, blend: 'intersect' }]).box.max).toEqual([
      1, 1, 1,
    ]);
    expect(
      boundsFor([{ shape: 'plane' }], { bounds: { min: [0, -1, 0], max: [2, 1, 2] } }).box.max,
    ).toEqual([2, 1, 2]);
  });

  test('planes alone can close a solid', () => {
    const sides = [0, 90, 180, 270].map((turn) => plane([45, turn, 0], [0, 1, 0]));
    const roof = [{ ...sides[0], blend: 'union' }, ...sides.slice(1)];
    expect(boundsFor(roof).state).toBe('unbounded');
    const { min, max } = boundsFor([...roof, plane([180, 0, 0], [0, 0, 0])]).box;
    expect([...min, ...max]).toEqual([-1, 0, -1, 1, 1, 1].map((x) => expect.closeTo(x, 9)));
  });

  test('solids that do not meet, or an empty group, intersect in nothing', () => {
    expect(boundsFor([ball, { ...ball, position: [3, 0, 0], blend: 'intersect' }]).state).toBe(
      'empty',
    );
    expect(boundsFor([ball, { shapes: [], blend: 'intersect' }]).state).toBe('empty');
  });

  test('a chain of smooth unions swells by nearly k, not k/4', () => {
    const chain = new Array(200).fill({ ...ball, smooth: 0.4 });
    expect(distanceAt(chain, [1.38, 0, 0])).toBeLessThan(0);
    expect(boundsFor(chain).box.max[0]).toBeCloseTo(1.4, 9);
  });
});

test("a twist's Lipschitz factor is that of its shear at its rim", () => {
  const bar = {
    shape: 'box',
    size: [1.2, 2, 1.6],
    modifiers: [{ op: 'twist', rate: 180 / Math.PI }],
  };
  const shear = Math.SQRT2;
  expect(lipschitzOf(programFor([bar]).root)).toBeCloseTo((shear + Math.sqrt(6)) / 2, 9);
});
