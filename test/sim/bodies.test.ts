import { describe, expect, it } from 'vitest';

import { affineOf } from '../../src/shared/geometry/affine';
import { magnitude, subtract, type Vector } from '../../src/shared/geometry/vector';
import { block, body, FLOOR, Game, ramp, type Setting } from '../support/game';

const G = 9.81;
const apart = (a: Vector, b: Vector): number => magnitude(subtract(a, b));

describe.each([
  ['the field', (boxes: object[]): Setting => ({ shapes: [FLOOR, ...boxes] })],
  ['colliders', (boxes: object[]): Setting => ({ colliders: [FLOOR, ...boxes] })],
])('bodies among %s', (_, among) => {
  it.each([
    ['ball', 0.25],
    ['pill', 0.2],
    ['crate', 0.5],
    ['brick', 0.25],
    ['plank', 0.05],
  ])('a %s tumbles, comes to lie at %f m, and sleeps', (name, height) => {
    const game = new Game({
      ...among([]),
      placements: [body(name, [0, 2, 0], {}, { rotation: [25, 10, 35] })],
    });
    const [{ position, asleep }] = game.play(8).bodies;
    expect(position[1]).toBeCloseTo(height, 2);
    expect(asleep).toBe(true);
  });

  it('a stack of six stands, and sleeps', () => {
    const placements = Array.from({ length: 6 }, (_, i) =>
      body(
        'brick',
        [0.02 * (i % 2), 0.26 + 0.51 * i, 0],
        {},
        { rotation: [0, i < 3 ? 0 : 20 * i, 0] },
      ),
    );
    new Game({ ...among([]), placements }).play(3).bodies.forEach(({ position, asleep }, i) => {
      expect(apart(position, [0.02 * (i % 2), 0.25 + 0.5 * i, 0])).toBeLessThan(0.015);
      expect(asleep).toBe(true);
    });
  });

  it('a box slides as far as its friction lets it, over seams', () => {
    const tiles = Array.from({ length: 8 }, (_, i) => block([i - 1, 0, -1], [i, 1, 1]));
    const placements = [body('brick', [-0.5, 1.25, 0], { friction: 0.3, velocity: [5, 0, 0] })];
    const game = new Game({ ...among(tiles), placements });
    game.play(2.5, {}, () => expect(game.bodies[0].position[1]).toBeCloseTo(1.25, 2));
    expect(game.bodies[0].position[0] + 0.5).toBeCloseTo(25 / (2 * 0.3 * G), 1);
  });

  it.each(['ball', 'pill', 'brick', 'plank'])('a %s at 200 m/s passes no wall of 1 cm', (name) => {
    for (const start of [0, 0.7, 1.9]) {
      const placements = [
        body(name, [0, 2, start], { velocity: [0, 0, -200] }, { rotation: [20, 40 * start, 10] }),
      ];
      const game = new Game({ ...among([block([-30, 0, -10.01], [30, 30, -10])]), placements });
      game.play(0.5, {}, () => expect(game.bodies[0].position[2]).toBeGreaterThan(-10));
    }
  });

  it('a plank rests across a thin ridge, and a crate on a post', () => {
    const props = [block([-0.05, 0, -2], [0.05, 1, 2]), block([4.8, 0, -0.2], [5.2, 1, 0.2])];
    const placements = [body('plank', [0, 1.2, 0]), body('crate', [5.05, 1.7, 0])];
    const [plank, crate] = new Game({ ...among(props), placements }).play(2).bodies;
    expect(plank.position[1]).toBeCloseTo(1.05, 2);
    expect(crate.position[1]).toBeCloseTo(1.5, 2);
  });

  it('a ball rests in a groove', () => {
    const sides = [-1, 1].map((side) =>
      block([side - 1, 0, -3], [side + 1, 2, 3], {
        position: [side * Math.SQRT2, 2, 0],
        rotation: [0, 0, 45],
      }),
    );
    const [ball] = new Game({ ...among(sides), placements: [body('ball', [0.3, 3.2, 0])] }).play(
      4,
    ).bodies;
    expect(apart(ball.position, [0, 2 + 0.25 * Math.SQRT2, 0])).toBeLessThan(0.005);
    expect(ball.asleep).toBe(true);
  });
});

describe('a body', () => {
  it('falls as gravity says', () => {
    const [{ position, velocity }] = new Game({ placements: [body('crate', [0, 20, 0])] }).play(
      1,
    ).bodies;
    expect(velocity[1]).toBeCloseTo(-G, 9);
    expect(position[1]).toBeCloseTo(20 - G / 2, 1);
  });

  it.each([0, 0.5, 0.8])('with a bounce of %f rises to its square', (bounce) => {
    const game = new Game({ placements: [body('ball', [0, 2.25, 0], { bounce })] }).play(0.7);
    let top = 0;
    game.play(1, {}, () => (top = Math.max(top, game.bodies[0].position[1] - 0.25)));
    expect(Math.abs(top - 2 * bounce * bounce)).toBeLessThan(0.06);
  });

  it.each([
    [25, 0],
    [35, G * (Math.sin(0.6109) - 0.6 * Math.cos(0.6109))],
  ])('on a slope of %i° slides only if its friction lets it', (degrees, acceleration) => {
    const rotation = [degrees, 0, 0] as const;
    const { y, z } = affineOf({ rotation });
    const position: Vector = [0, 0.25 * y[1] - 10 * z[1], 0.25 * y[2] - 10 * z[2]];
    const game = new Game({
      shapes: [ramp(degrees)],
      placements: [body('brick', position, {}, { rotation })],
    });
    expect(magnitude(game.play(1).bodies[0].velocity)).toBeCloseTo(acceleration, 1);
  });

  it('that is round rolls on at five sevenths of the speed at which it slid', () => {
    const game = new Game({
      placements: [body('ball', [0, 0.25, 0], { friction: 2, velocity: [7, 0, 0] })],
    });
    expect(game.play(0.15).bodies[0].velocity[0]).toBeCloseTo(5, 0.8);
  });

  it.each([
    ['ball', 'ball', 3],
    ['brick', 'pill', 3],
    ['crate', 'brick', 150],
    ['ball', 'ball', 150],
  ])('keeps momentum when a %s meets a %s at %i m/s', (first, second, speed) => {
    const placements = [
      body(first, [-2, 9, 0], { mass: 3, bounce: 1, velocity: [speed, 0, 0] }),
      body(second, [0, 9, 0], { mass: 1 }),
    ];
    const [a, b] = new Game({ placements, play: { gravity: 0 } })
      .play(1)
      .bodies.map(({ velocity }) => velocity[0] / speed);
    expect(a).toBeCloseTo(0.5, 1);
    if (speed < 100) expect(3 * a + b).toBeCloseTo(3, 9);
    expect(b).toBeGreaterThan(1.3);
  });

  it('topples from an edge that its centre is past', () => {
    const placements = [body('brick', [0.9, 1.25, 0]), body('brick', [1.1, 1.25, 2])];
    const [safe, past] = new Game({
      shapes: [FLOOR, block([-1, 0, -3], [1, 1, 3])],
      placements,
    }).play(3).bodies;
    expect(safe.position[1]).toBeCloseTo(1.25, 2);
    expect(past.position[1]).toBeCloseTo(0.25, 2);
  });

  it('wakes one that sleeps, by a blow', () => {
    const placements = [
      body('brick', [0, 0.25, 0]),
      body('ball', [-9, 0.25, 0], { mass: 50, velocity: [7, 0, 0] }),
    ];
    const game = new Game({ placements }).play(1);
    expect(game.bodies[0].asleep).toBe(true);
    expect(game.play(2).bodies[0].position[0]).toBeGreaterThan(1);
  });

  it('leaves another that starts in the same place, gently', () => {
    const game = new Game({ placements: [body('crate', [0, 0.5, 0]), body('crate', [0, 0.5, 0])] });
    game.play(3, {}, () => expect(magnitude(game.bodies[0].velocity)).toBeLessThan(4));
    expect(apart(game.bodies[0].position, game.bodies[1].position)).toBeGreaterThan(0.99);
  });

  it('rolls through a door that is cut flush', () => {
    const shapes = [
      FLOOR,
      block([-6, 0, -2.4], [6, 4, -2]),
      block([-0.5, 0, -2.4], [0.5, 2, -2], { blend: 'subtract' }),
    ];
    for (const name of ['ball', 'brick']) {
      const placements = [body(name, [0, 0.25, 0], { friction: 0, velocity: [0, 0, -3] })];
      const [{ position }] = new Game({ shapes, placements }).play(1.5).bodies;
      expect(apart(position, [0, 0.25, -4.5])).toBeLessThan(0.02);
    }
  });

  it('is posed by its placement, whatever its scale, mirror and centre of mass', () => {
    const creations = {
      lump: { shapes: [block([1, 0, 0], [2, 1, 1]), block([1, 0, 0], [1.5, 2, 1])] },
    };
    const transform = { position: [3, 7, 1], rotation: [10, 20, 30], scale: [-2, 0.5, 1] } as const;
    const game = new Game({ creations, placements: [body('lump', [0, 0, 0], {}, transform)] });
    const [posed, placed] = [game.bodies[0], transform].map(affineOf);
    for (const key of ['x', 'y', 'z', 'origin'] as const)
      expect(apart(posed[key], placed[key])).toBeLessThan(1e-9);
  });

  it('has the shape of its colliders', () => {
    const colliders = [-1, 1].map((x) => ({ shape: 'sphere', radius: 0.4, position: [x, 0, 0] }));
    const creations = { weights: { shapes: [{ shape: 'sphere', radius: 0.1 }], colliders } };
    const game = new Game({
      creations,
      placements: [body('weights', [0, 2, 0], {}, { rotation: [0, 0, 30] })],
    });
    expect(game.play(4).bodies[0].position[1]).toBeCloseTo(0.4, 2);
  });

  it('that has no solid stands still, and is named', () => {
    const { simulation, bodies } = new Game({
      creations: { none: { shapes: [] } },
      placements: [body('none', [0, 2, 0])],
    });
    expect(bodies).toEqual([]);
    expect(simulation.faults).toContain('placement 2 cannot be a body: its creation has no solid');
  });
});

describe('a character and a body', () => {
  const pushed = (name: string, height: number, mass?: number): Game =>
    new Game({ placements: [body(name, [0, height, -1.5], { mass })] }, [0, 0, 0])
      .play(1)
      .play(2, { forward: 1 });

  it('it pushes a crate upright, a heavy one more slowly, and a huge one not at all', () => {
    const [light, heavy, huge] = [30, 300, 5000].map((mass) => pushed('crate', 0.5, mass));
    expect(light.bodies[0].position[2]).toBeLessThan(-6);
    expect(heavy.bodies[0].position[2]).toBeLessThan(-2.5);
    expect(heavy.bodies[0].position[2]).toBeGreaterThan(light.bodies[0].position[2] + 1.5);
    expect(huge.bodies[0].position[2]).toBeCloseTo(-1.5, 2);
    for (const { bodies, player } of [light, heavy, huge]) {
      expect(affineOf(bodies[0]).y[1]).toBeCloseTo(1, 3);
      expect(player.position[2] - bodies[0].position[2]).toBeCloseTo(0.8, 1);
    }
  });

  it('it kicks a ball, and does not climb it', () => {
    const { bodies, player } = pushed('ball', 0.25);
    expect(bodies[0].position[2]).toBeLessThan(-5);
    expect(player.position[1]).toBeCloseTo(0, 3);
  });

  it('it cannot press a body through a wall', () => {
    const setting = {
      shapes: [FLOOR, block([-5, 0, -3.02], [5, 3, -3])],
      placements: [body('brick', [0, 0.25, -1], { mass: 1 })],
    };
    const game = new Game(setting, [0, 0, 0]);
    game.play(3, { forward: 1, run: true }, () =>
      expect(game.bodies[0].position[2]).toBeGreaterThan(-2.85),
    );
  });

  it('it stands on a crate, which stays still', () => {
    const { player, bodies } = new Game(
      { placements: [body('crate', [0, 0.5, 0])] },
      [0.3, 2, 0.2],
    ).play(3);
    expect(apart(player.position, [0.3, 1, 0.2])).toBeLessThan(0.005);
    expect(bodies[0].asleep).toBe(true);
  });

  it('its weight tips a seesaw', () => {
    const setting = {
      shapes: [FLOOR, block([-0.2, 0, -1], [0.2, 0.3, 1])],
      placements: [body('plank', [0, 0.35, 0], { mass: 40 })],
    };
    const { player, bodies } = new Game(setting, [1.2, 0.6, 0]).play(2);
    expect(affineOf(bodies[0]).x[1]).toBeLessThan(-0.15);
    expect(player.grounded).toBe(true);
  });
});
