import { describe, expect, it } from 'vitest';

import { magnitude, subtract, type Vector } from '../../src/shared/geometry/vector';
import type { CharacterPose } from '../../src/shared/sim/snapshot';
import { block, FLOOR, Game, ramp, type Setting } from '../support/game';

const AHEAD = { forward: 1 };
const RUNNING = { forward: 1, run: true };

const highest = (trail: CharacterPose[]): number =>
  Math.max(...trail.map(({ position }) => position[1]));
const strides = (trail: CharacterPose[], key: 'position' | 'shown' = 'position'): Vector[] =>
  trail.slice(1).map((pose, i) => subtract(pose[key], trail[i][key]));

/** They rise towards -Z from z = -1, to a long landing. */
function stairs(count: number, rise: number, tread: number): object[] {
  return Array.from({ length: count }, (_, i) =>
    block([-2, -0.5, -30], [2, (i + 1) * rise, -1 - i * tread]),
  );
}

describe.each([
  ['the field', (boxes: object[]): Setting => ({ shapes: [FLOOR, ...boxes] })],
  ['colliders', (boxes: object[]): Setting => ({ colliders: [FLOOR, ...boxes] })],
])('a character among %s', (_, among) => {
  it('stands exactly still', () => {
    const game = new Game(among([]), [0, 1, 0]).play(1);
    expect(game.player.position[1]).toBeCloseTo(0, 3);
    expect(game.player).toMatchObject({ grounded: true, gait: 'idle' });
    for (const stride of strides(game.trail(0.5))) expect(magnitude(stride)).toBeLessThan(1e-4);
  });

  it('is stopped by a wall at its radius, without trembling, and slides along it', () => {
    const game = new Game(among([block([-30, 0, -3], [30, 3, -2])]), [0, 0, 0]).play(1, RUNNING);
    for (const { position } of game.trail(0.5, RUNNING)) expect(position[2]).toBeCloseTo(-1.7, 2);
    const { position, velocity } = game.play(1, { forward: 1, right: 1 }).player;
    expect(position[2]).toBeCloseTo(-1.7, 2);
    expect(velocity[0]).toBeCloseTo(3.5 * Math.SQRT1_2, 2);
  });

  it.each([90, 40])('comes to rest in a corner of %i°', (degrees) => {
    const walls = [1, -1].map((side) =>
      block([-0.1, 0, -12], [0.1, 3, 4], { rotation: [0, (side * degrees) / 2, 0] }),
    );
    const game = new Game(among(walls), [0.2, 0, 0]).play(2, RUNNING);
    expect(game.player.position[2]).toBeCloseTo(-4 + 0.4 / Math.sin((degrees * Math.PI) / 360), 1);
    for (const stride of strides(game.trail(0.5, RUNNING)))
      expect(magnitude(stride)).toBeLessThan(0.002);
  });

  it.each([
    [0.18, 0.28, AHEAD],
    [0.18, 0.28, RUNNING],
    [0.39, 0.4, AHEAD],
    [0.25, 0.25, { forward: 0.2 }],
  ])('keeps its feet and its pace on stairs of %f by %f, up and down', (rise, tread, controls) => {
    const game = new Game(among(stairs(6, rise, tread)), [0, 0, 0]);
    const pace = controls.forward * ('run' in controls ? 7 : 3.5);
    const up = game.trail(4.5 / pace, controls);
    expect(game.player.position[1]).toBeCloseTo(6 * rise, 3);
    expect(game.player.position[2]).toBeLessThan(-3.6);
    const down = game.trail(6 / pace, { ...controls, heading: 180 });
    expect(game.player.position[1]).toBeCloseTo(0, 3);
    expect([...up, ...down].filter(({ grounded }) => !grounded)).toEqual([]);
    for (const [, y] of strides([...up, ...down], 'shown'))
      expect(Math.abs(y)).toBeLessThan(Math.max((1.6 * pace * rise) / tread / 60, rise / 4));
  });

  it.each([0.43, 0.55, 0.8])('walks up no ledge of %f m, and jumps onto it', (height) => {
    const game = new Game(among(stairs(1, height, 1)), [0, 0, 0]);
    expect(highest(game.trail(1.5, RUNNING))).toBeLessThan(0.001);
    game.play(1, { ...AHEAD, jump: true });
    expect(game.player.position[1]).toBeCloseTo(height, 3);
  });

  it.each([0.1, 0.3, 0.45, 0.6, 0.9, 1.3, 1.7])('does not pass a thin shelf at %f m', (height) => {
    const game = new Game(among([block([-5, height, -9], [5, height + 0.02, -1])]), [0, 0, 0]);
    const { position } = game.play(1, RUNNING).player;
    if (height < 0.4) expect(position[1]).toBeCloseTo(height + 0.02, 3);
    else expect(position[2]).toBeGreaterThan(-1);
  });

  it('steps over a thin sill', () => {
    const game = new Game(among([block([-5, 0, -1.03], [5, 0.25, -1])]), [0, 0, 0]).play(1, AHEAD);
    expect(game.player.position[2]).toBeLessThan(-2.5);
  });

  it('does not step up where its head has no room', () => {
    const game = new Game(
      among([...stairs(1, 0.3, 1), block([-5, 1.9, -9], [5, 3, 2])]),
      [0, 0, 0],
    );
    expect(highest(game.trail(1.5, AHEAD))).toBeLessThan(0.13);
    expect(game.player.position[2]).toBeGreaterThan(-1);
  });

  it('bumps its head, and falls back at once', () => {
    const game = new Game(among([block([-5, 2.2, -5], [5, 3, 5])]), [0, 0, 0]);
    expect(highest(game.trail(0.35, { jump: true }))).toBeCloseTo(0.4, 2);
    expect(game.player.grounded).toBe(true);
  });

  it('lands on a floor of 2 cm after a fall of 150 m', () => {
    const game = new Game(among([block([-2, 10, -2], [2, 10.02, 2])]), [0, 160, 0]).play(5);
    expect(game.player.position[1]).toBeCloseTo(10.02, 3);
  });

  it('is stopped by a wall of 1 cm at 50 m/s', () => {
    const setting = {
      ...among([block([-9, 0, -30.01], [9, 3, -30])]),
      play: { player: { run: 50 } },
    };
    expect(new Game(setting, [0, 0, 30]).play(3, RUNNING).player.position[2]).toBeCloseTo(-29.7, 2);
  });
});

describe('a character', () => {
  it.each([
    [AHEAD, [0, 0, -3.5]],
    [RUNNING, [0, 0, -7]],
    [{ right: 1 }, [3.5, 0, 0]],
    [{ forward: 1, heading: 90 }, [-3.5, 0, 0]],
    [{ forward: -1, right: 1 }, [3.5 * Math.SQRT1_2, 0, 3.5 * Math.SQRT1_2]],
  ] as const)('reaches its pace in 0.3 s, and stops as soon: %j', (controls, velocity) => {
    const game = new Game({}, [0, 0, 0]).play(0.3, controls);
    expect(magnitude(subtract(game.player.velocity, velocity))).toBeLessThan(1e-6);
    expect(magnitude(game.play(0.3).player.velocity)).toBe(0);
  });

  it.each([30, 60, 144])(
    'jumps as high as it is said to at %i ticks a second, and once for a press',
    (rate) => {
      const game = new Game({ play: { rate } }, [0, 0, 0]);
      expect(highest(game.trail(1, { jump: true }))).toBeCloseTo(1.1, 2);
      expect(highest(game.trail(0.5, { jump: true }))).toBeLessThan(0.001);
    },
  );

  it('jumps lower for a tap', () => {
    const top = highest(new Game({}, [0, 0, 0]).play(0.05, { jump: true }).trail(1));
    expect(top).toBeGreaterThan(0.4);
    expect(top).toBeLessThan(0.75);
  });

  it.each([
    [0.05, true],
    [0.2, false],
  ])('%f s past an edge, can jump: %s', (late, jumps) => {
    const game = new Game({ shapes: [block([-2, -1, -1], [2, 0, 2])] }, [0, 0, 0]);
    for (let i = 0; i < 60 && game.player.grounded; i++) game.play(1 / 60, AHEAD);
    game.play(late, AHEAD).play(1 / 60, { ...AHEAD, jump: true });
    expect(game.player.velocity[1] > 0).toBe(jumps);
  });

  it('jumps on landing for a press just before it', () => {
    const game = new Game({}, [0, 2, 0]);
    while (game.player.position[1] > 0.4) game.play(1 / 60);
    expect(highest(game.trail(0.6, { jump: true }))).toBeCloseTo(1.1, 2);
  });

  it.each([15, 30, 45])(
    'climbs a slope of %i°, stands on it, and runs down without leaving it',
    (degrees) => {
      const game = new Game({ shapes: [FLOOR, ramp(degrees)] }, [0, 0, 1]).play(1.5, AHEAD);
      for (const stride of strides(game.trail(0.5, AHEAD)))
        expect(60 * magnitude(stride)).toBeCloseTo(3.5, 1);
      const { position } = game.play(0.5).player;
      expect(position[1]).toBeGreaterThan(5 * Math.sin((degrees * Math.PI) / 180));
      expect(magnitude(subtract(game.play(1).player.position, position))).toBeLessThan(1e-3);
      expect(game.trail(1.5, { ...RUNNING, heading: 180 }).every(({ grounded }) => grounded)).toBe(
        true,
      );
    },
  );

  it.each([50, 65, 80])('cannot walk or hop up a slope of %i°, and slides down it', (degrees) => {
    const setting = { shapes: [FLOOR, ramp(degrees)] };
    const game = new Game(setting, [0, 0, 1]);
    const trail = game.trail(1, RUNNING);
    expect(highest(trail)).toBeLessThan(0.01);
    expect(trail.every(({ grounded }) => grounded)).toBe(true);
    for (let i = 0; i < 8; i++) {
      const hop = [...game.trail(0.4, { ...RUNNING, jump: true }), ...game.trail(0.1, RUNNING)];
      expect(highest(hop)).toBeLessThan(1.3);
    }
    const slider = new Game(setting, [0, 7, -6 / Math.tan((degrees * Math.PI) / 180)]);
    expect(slider.trail(2, RUNNING).some(({ gait }) => gait === 'slide')).toBe(true);
    expect(slider.player.position[1]).toBeCloseTo(0, 2);
  });

  it('can jump out of a gully that is too steep to stand in', () => {
    const shapes = [ramp(60), { rotation: [0, 180, 0], shapes: [ramp(60)] }];
    const game = new Game({ shapes }, [0, 2, 0.1]).play(1.5);
    const floor = game.player.position[1];
    expect(floor).toBeLessThan(0.4);
    expect(highest(game.trail(0.5, { jump: true })) - floor).toBeGreaterThan(1);
  });

  it('keeps its pace over the seams between placements', () => {
    const tile = { shapes: [block([-1, -1, -0.5], [1, 0, 0.5])] };
    const placements = Array.from({ length: 12 }, (_, i) => ({
      creation: 'tile',
      position: [0, 5, -i],
    }));
    const game = new Game({ creations: { tile }, placements }, [0, 5, 0]).play(0.4, AHEAD);
    for (const stride of strides(game.trail(2, AHEAD)))
      expect(magnitude(subtract(stride, [0, 0, -3.5 / 60]))).toBeLessThan(0.002);
  });

  it('walks alike 10 km out', () => {
    const creations = { steps: { shapes: [FLOOR, ...stairs(4, 0.2, 0.3)] } };
    const [near, far] = [100, 10_000].map((x) => {
      const game = new Game(
        { creations, placements: [{ creation: 'steps', position: [x, 0, x] }] },
        [x, 0, x],
      );
      return subtract(game.play(1.5, AHEAD).player.position, [x, 0, x]);
    });
    expect(near[1]).toBeCloseTo(0.8, 3);
    expect(magnitude(subtract(near, far))).toBeLessThan(0.001);
  });

  it('is kept out of another, and walks round it', () => {
    const game = new Game({ characters: { guard: { position: [0.1, 0, -2] } } }, [0, 0, 0]);
    game.play(2, AHEAD, () => {
      const [player, guard] = game.simulation.snapshot().characters;
      expect(magnitude(subtract(player.position, guard.position))).toBeGreaterThan(0.57);
    });
    expect(game.player.position[2]).toBeLessThan(-3);
  });

  it('follows a route round and round, and jumps what is in its way', () => {
    const route = [
      [0, 0, -4],
      [3, 0, -4],
      [0, 0, 0],
    ] as const;
    const game = new Game({
      shapes: [FLOOR, block([-1, 0, -2.5], [0.6, 0.7, -2])],
      characters: { guard: { route } },
    });
    const visits = game
      .trail(12)
      .map(({ position }) =>
        route.findIndex((point) => magnitude(subtract(point, position)) < 0.4),
      );
    expect(visits.filter((index, i) => index >= 0 && index !== visits[i - 1]).slice(0, 7)).toEqual([
      2, 0, 1, 2, 0, 1, 2,
    ]);
  });
});

describe('carved places', () => {
  const wall = block([-6, 0, -2.4], [6, 4, -2]);
  const cut = (min: Vector, max: Vector, more = {}): object =>
    block(min, max, { blend: 'subtract', ...more });

  it.each([
    [
      'a cutter flush with both faces and the floor',
      [FLOOR, wall, cut([-0.5, 0, -2.4], [0.5, 2.1, -2])],
    ],
    ['a cutter that just breaks through', [FLOOR, wall, cut([-0.5, 0, -2.45], [0.5, 2.1, -1.95])]],
    [
      'two cutters that meet',
      [wall, cut([-0.5, -1, -2.2], [0.5, 2.1, -1]), cut([-0.5, -1, -3], [0.5, 2.1, -2.2]), FLOOR],
    ],
    [
      'rooms and a passage that share faces',
      [
        block([-9, -2, -12], [9, 6, 5]),
        cut([-3, 0, -2], [3, 3, 2]),
        cut([-0.5, 0, -3], [0.5, 2.1, -2]),
        cut([-3, 0, -9], [3, 3, -3]),
      ],
    ],
  ])('a character keeps its pace through a door of %s', (_, shapes) => {
    const game = new Game({ shapes }, [0.1, 0, 0.5]).play(0.3, AHEAD);
    for (const stride of strides(game.trail(1.2, AHEAD)))
      expect(magnitude(subtract(stride, [0, 0, -3.5 / 60]))).toBeLessThan(0.002);
    expect(new Game({ shapes }, [1.5, 0, 0]).play(1, AHEAD).player.position[2]).toBeCloseTo(
      -1.7,
      2,
    );
  });

  it('a character falls through a hatch that is cut flush with the floor', () => {
    const game = new Game({ shapes: [FLOOR, cut([-1, -1, -3], [1, 0, -1])] }, [0, 0, 0]).play(
      1.5,
      AHEAD,
    );
    expect(game.player.position[1]).toBeLessThan(-2);
  });
});
