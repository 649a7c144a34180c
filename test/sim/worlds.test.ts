import { describe, expect, it } from 'vitest';

import { playReferencesTo } from '../../src/shared/document/play/references';
import { affineOf, mapPoint } from '../../src/shared/geometry/affine';
import { magnitude, subtract, type Vector } from '../../src/shared/geometry/vector';
import { compileCollider, distanceTo } from '../../src/shared/sim/colliders';
import { Simulation } from '../../src/shared/sim/simulation';
import { block, body, FLOOR, Game, type Setting, worldOf } from '../support/game';

const AHEAD = { forward: 1 };
const apart = (a: Vector, b: Vector): number => magnitude(subtract(a, b));

describe.each(['shapes', 'colliders'])('a platform of %s', (kind) => {
  const slab = block([-2, -0.2, -2], [2, 0, 2]);
  const moving = (to: object, time: number, others: object[] = [], shape = slab): Setting => ({
    creations: { deck: { shapes: [shape], [kind]: [shape] } },
    placements: [
      {
        creation: 'deck',
        position: [0, 10, 0],
        motion: {
          keys: [{ time: 0 }, { time: 1, ease: 'smooth' }, { time: 1 + time, ...to }],
          repeat: 'once',
        },
      },
      ...others,
    ],
  });

  it.each([[[6, 0, 0]], [[0, 5, 0]], [[0, -5, 2]]] as const)(
    'carries a character and a sleeping body by %j',
    (position) => {
      const game = new Game(
        moving({ position }, 3, [body('brick', [1, 10.25, 1])]),
        [-1, 10, 0],
      ).play(0.9);
      expect(game.bodies[0].asleep).toBe(true);
      expect(game.trail(3.5).every(({ grounded }) => grounded)).toBe(true);
      expect(apart(subtract(game.player.position, position), [-1, 10, 0])).toBeLessThan(0.002);
      expect(apart(subtract(game.bodies[0].position, position), [1, 10.25, 1])).toBeLessThan(0.03);
    },
  );

  it('turns those who stand on it', () => {
    const game = new Game(
      moving({ rotation: [0, 90, 0] }, 2, [body('brick', [-1, 10.25, 0])]),
      [1, 10, 0],
    ).play(3.5);
    expect(apart(game.player.position, [0, 10, -1])).toBeLessThan(0.002);
    expect(game.player.heading).toBeCloseTo(90, 3);
    expect(apart(game.bodies[0].position, [0, 10.25, 1])).toBeLessThan(0.03);
  });

  it('catches a character that jumps on it', () => {
    const game = new Game(moving({ position: [20, 0, 0] }, 6), [0, 10, 0])
      .play(3.6)
      .play(1, { jump: true })
      .play(3);
    expect(apart(game.player.position, [20, 10, 0])).toBeLessThan(0.15);
  });

  it('pushes a character and a body before it', () => {
    const wall = block([-0.1, -10, -3], [0.1, -7, 3]);
    const game = new Game(
      moving({ position: [6, 0, 0] }, 2, [body('brick', [2, 0.25, 1])], wall),
      [2, 0, -1],
    ).play(4);
    expect(game.player.position[0]).toBeGreaterThan(6.39);
    expect(game.bodies[0].position[0]).toBeGreaterThan(6.34);
  });

  it('presses nobody through the floor', () => {
    const game = new Game(moving({ position: [0, -9.8, 0] }, 2), [0.5, 0, 0]);
    for (const { position } of game.trail(4)) expect(position[1]).toBeGreaterThan(-0.05);
    expect(game.player.grounded).toBe(true);
  });

  it('can be a slot of its creation', () => {
    const rider = { ...slab, slot: 'lift' };
    const clips = {
      rise: { repeat: 'once', tracks: { lift: [{ time: 0 }, { time: 1, position: [1, 2, 0] }] } },
    };
    const creations = { deck: { shapes: [rider], [kind]: [rider], slots: { lift: {} }, clips } };
    const placements = [
      { creation: 'deck', position: [0, 10, 0], motion: { clip: 'rise', offset: -0.2 } },
    ];
    expect(
      apart(new Game({ creations, placements }, [0, 10, 0]).play(1.5).player.position, [1, 12, 0]),
    ).toBeLessThan(0.002);
  });
});

describe('an edit', () => {
  const wall = block([-5, 0, -2.4], [5, 3, -2]);

  it('opens a door to a character that presses on the wall', () => {
    const game = new Game({ shapes: [FLOOR, wall] }, [0, 0, 0]).play(1, AHEAD);
    game.edit({
      shapes: [FLOOR, wall, block([-0.6, 0, -3], [0.6, 2.2, -1], { blend: 'subtract' })],
    });
    expect(game.play(1, AHEAD).player.position[2]).toBeLessThan(-4);
  });

  it('drops a sleeping body whose ground it takes', () => {
    const placements = [body('crate', [0, 3.5, -2.2])];
    const game = new Game({ shapes: [FLOOR, wall], placements }).play(1);
    expect(game.bodies[0].asleep).toBe(true);
    expect(game.edit({ placements }).play(2).bodies[0].position[1]).toBeCloseTo(0.5, 2);
  });

  it.each([0.15, 0.6, 3])(
    'that raises the ground by %f m brings out all that it buries',
    (height) => {
      const placements = [body('crate', [2, 0.5, 0]), body('ball', [-2, 0.25, 0])];
      const game = new Game({ placements }, [0, 0, 0]).play(1);
      game.edit({ shapes: [FLOOR, block([-20, -1, -20], [20, height, 20])], placements }).play(1.5);
      expect(apart(game.player.position, [0, height, 0])).toBeLessThan(0.005);
      expect(apart(game.bodies[0].position, [2, height + 0.5, 0])).toBeLessThan(0.02);
      expect(apart(game.bodies[1].position, [-2, height + 0.25, 0])).toBeLessThan(0.02);
    },
  );

  it('leaves a body where it has got to, unless it moves that body', () => {
    const game = new Game({
      placements: [body('crate', [0, 3, 0]), body('crate', [5, 3, 0])],
    }).play(2);
    const before = game.bodies;
    const [left, moved] = game.edit({
      placements: [body('crate', [0, 3, 0]), body('crate', [7, 3, 0])],
    }).bodies;
    expect(left).toMatchObject({ position: before[0].position, epoch: before[0].epoch });
    expect(moved.position).toEqual([7, 3, 0]);
    expect(moved.epoch).not.toBe(before[1].epoch);
  });
});

describe('a teleport', () => {
  const spawns = { exit: { position: [20, 0, 0], rotation: [0, 90, 0] } };
  const gate = (more: object): Setting => ({
    spawns,
    teleports: { gate: { to: 'exit', position: [0, 1, -2], size: [2, 2, 0.01], ...more } },
  });

  it.each([
    ['stop', 0],
    ['keep', -3.5],
  ])('with `%s` sends a character on at %f m/s', (velocity, speed) => {
    const game = new Game(gate({ velocity }), [0, 0, 0]);
    const { epoch } = game.player;
    const arrival = game.trail(1.5, AHEAD).find((pose) => pose.epoch !== epoch)!;
    expect(apart(arrival.position, [20, 0, 0])).toBeLessThan(1e-6);
    expect(apart(arrival.velocity, [speed, 0, 0])).toBeLessThan(1e-3);
    expect(arrival.heading).toBeCloseTo(90, 6);
    expect(game.player.position[0]).toBeLessThan(18);
  });

  it.each([
    ['all', true],
    ['characters', false],
  ])('that takes %s sends a fast body: %s', (takes, isSent) => {
    const placements = [body('ball', [0, 1, 0], { velocity: [0, 0, -100] })];
    const [{ velocity }] = new Game({ ...gate({ velocity: 'keep', takes }), placements }).play(
      0.1,
    ).bodies;
    expect(velocity[isSent ? 0 : 2]).toBeLessThan(-50);
  });

  it('does not send back whoever arrives in it', () => {
    const teleports = {
      there: { to: 'b', position: [0, 1, -2] },
      back: { to: 'a', position: [9, 1, 0] },
    };
    const game = new Game(
      { spawns: { a: { position: [0, 0, -2] }, b: { position: [9, 0, 0] } }, teleports },
      [0, 0, 0],
    );
    expect(new Set(game.trail(2, AHEAD).map(({ epoch }) => epoch)).size).toBe(2);
    expect(game.player.position[0]).toBeCloseTo(9, 6);
  });
});

describe('a player starts', () => {
  const fallback = { position: [7, 0, 7], heading: 0 } as const;
  const at = (x: number, more = {}): object => ({ position: [x, 0, 0], ...more });

  it.each([
    [
      'at the first spawn point',
      { spawns: { a: at(1), b: at(2) }, empties: { spawn: at(3) } },
      [1, 0, 0],
    ],
    [
      'at the one that is named',
      { spawns: { a: at(1) }, empties: { c: at(3) }, play: { spawn: 'c' } },
      [3, 0, 0],
    ],
    [
      'at an empty that is called a spawn point',
      { empties: { handle: at(1), 'red spawn': at(3) } },
      [3, 0, 0],
    ],
    [
      'in the frame of its parent',
      {
        placements: [{ creation: 'ball', position: [0, 0, 5] }],
        spawns: { a: at(1, { parent: 2 }) },
      },
      [1, 0, 5],
    ],
    ['where the caller says, with none', { empties: { handle: at(1) } }, [7, 0, 7]],
  ])('%s', (_, setting, position) => {
    expect(
      new Simulation(worldOf(setting), { fallback }).snapshot().characters[0].position,
    ).toEqual(position);
  });

  it('beside the others, in up to four seats', () => {
    const simulation = new Simulation(worldOf({ spawns: { a: at(0) } }), { players: 4 });
    for (let tick = 0; tick < 90; tick++) simulation.step();
    const feet = simulation.snapshot().characters.map(({ position }) => position);
    expect(feet).toHaveLength(4);
    feet.forEach((foot, i) => {
      expect(foot[1]).toBeCloseTo(0, 3);
      for (const other of feet.slice(i + 1)) expect(apart(foot, other)).toBeGreaterThan(0.59);
    });
    expect(() => simulation.join(4)).toThrow('at most 4 players');
  });

  it('again after a fall off the world, but not into a deep pit', () => {
    const fall = (shapes: object[]): Game =>
      new Game({ shapes }, [0, 0, 0]).play(0.5, AHEAD).play(4.5);
    const ledge = block([-1, -1, -0.5], [1, 0, 1]);
    expect(apart(fall([ledge]).player.position, [0, 0, 0])).toBeLessThan(0.001);
    expect(fall([ledge, block([-30, -91, -30], [30, -90, 30])]).player.position[1]).toBeCloseTo(
      -90,
      3,
    );
  });
});

describe('the keys of play', () => {
  it.each([
    [
      { teleports: { a: { to: 'exi' } }, spawns: { exit: {} } },
      /\/teleports\/a\/to: no spawn point or empty is named "exi"/,
    ],
    [
      { characters: { a: { figure: 'troll' } } },
      /\/characters\/a\/figure: no creation is named "troll"/,
    ],
    [{ spawns: { a: { parent: 9 } } }, /\/spawns\/a\/parent: no placement has the id 9/],
    [
      { colliders: [{ shape: 'sphere', radius: 1, slot: 'arm' }] },
      /\/colliders\/0\/slot: no slot is named "arm"/,
    ],
  ])('refuse what they name and the world lacks: %j', (setting, cause) => {
    expect(() => worldOf(setting)).toThrow(cause);
  });

  it('are found by what they name, for renames and deletions', () => {
    const world = worldOf({
      spawns: { a: {} },
      empties: { a: {} },
      teleports: { t: { to: 'a' } },
      play: { player: { figure: 'ball' } },
    });
    expect(playReferencesTo(world, ['spawns', 'a'])).toEqual([['teleports', 't', 'to']]);
    expect(playReferencesTo(world, ['empties', 'a'])).toEqual([]);
    expect(playReferencesTo(world, ['creations', 'ball'])).toEqual([['play', 'player', 'figure']]);
  });

  it.each([
    ['none', false],
    ['colliders', false],
    ['both', true],
    ['field', true],
  ])('with a collision of %s, the field holds: %s', (collision, holds) => {
    const creations = { deck: { shapes: [block([-1, 0, -1], [1, 1, 1])], collision } };
    const { position } = new Game(
      { creations, placements: [{ creation: 'deck' }] },
      [0, 1.5, 0],
    ).play(1).player;
    expect(position[1]).toBeCloseTo(holds ? 1 : 0, 3);
  });

  it('give a turned, rounded box its fillets', () => {
    const entry = {
      shape: 'box',
      size: [2, 4, 6],
      round: 0.5,
      rotation: [10, 20, 30],
      position: [1, 2, 3],
    } as const;
    const collider = compileCollider(
      worldOf({ colliders: [entry] }).creations.level.colliders![0],
      affineOf({}),
    );
    const at = (point: Vector): number => distanceTo(collider, mapPoint(affineOf(entry), point));
    expect(at([0, 0, 0])).toBeCloseTo(-1, 12);
    expect(at([0, 3, 0])).toBeCloseTo(1, 12);
    expect(at([1, 2, 0])).toBeCloseTo(0.5 * Math.SQRT2 - 0.5, 12);
    expect(at([1, 2, 3])).toBeCloseTo(0.5 * Math.sqrt(3) - 0.5, 12);
  });
});
