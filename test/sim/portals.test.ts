import { describe, expect, it } from 'vitest';

import { visiblePlacements } from '../../src/shared/document/placements';
import { affineOf, mapDirection, mapPoint } from '../../src/shared/geometry/affine';
import { magnitude, subtract } from '../../src/shared/geometry/vector';
import { inputOf } from '../../src/shared/sim/input';
import { Simulation } from '../../src/shared/sim/simulation';
import { passageBetween } from '../../src/shared/views/faces';
import { seeded } from '../support/editing';
import { block, body, FLOOR, Game, worldOf } from '../support/game';

const portal = (to, position, more = {}) => ({ type: 'portal', to, position, ...more });
const apart = (a, b) => magnitude(subtract(a, b));
const countOf = ({ crossing }) => crossing?.count ?? 0;

/** One faces the start from z = -2, and the other faces +X from x = 10. */
const WALLS = [block([-3, 0, -4], [3, 4, -2]), block([9.8, 0, 7], [10, 4, 13])];
const pair = (more = {}) => ({
  a: portal('b', [0, 1.2, -1.99], { parent: 1, ...more }),
  b: portal('a', [10.01, 1.2, 10], { rotation: [0, 90, 0], parent: 1 }),
});
const A_TO_B = passageBetween(affineOf(pair().a), affineOf(pair().b));
const HALL = { shapes: [FLOOR, ...WALLS], openings: pair() };

describe('a character', () => {
  const free = new Game({}, [0.2, 0, 0]).trail(1.2, { forward: 1 });

  it.each([
    ['one solid', HALL],
    ['bake groups', { ...HALL, shapes: [FLOOR, ...WALLS.map((each) => ({ ...each, bake: {} }))] }],
    ['colliders', { ...HALL, colliders: HALL.shapes }],
  ])('walks through walls of %s as it would in the open', (_, setting) => {
    const game = new Game(setting, [0.2, 0, 0]);
    const trail = game.trail(1.2, { forward: 1 });
    trail.forEach((pose, i) => {
      const wanted = countOf(pose) ? mapPoint(A_TO_B, free[i].position) : free[i].position;
      expect(apart(pose.shown, wanted)).toBeLessThan(1e-3);
      expect(pose).toMatchObject({ grounded: true, gait: free[i].gait, epoch: free[i].epoch });
      expect(pose.gaitTime).toBeCloseTo(free[i].gaitTime, 9);
    });
    expect(game.player.crossing).toMatchObject({ count: 1, world: '', portal: 'a' });
    expect(game.player.heading).toBeCloseTo(-90, 9);
    expect(game.play(1, { forward: -1 }).player.crossing).toMatchObject({ count: 2, portal: 'b' });
  });

  it('keeps the floor before a portal that is sunk into it, and reports no contact behind one', () => {
    const game = new Game({ ...HALL, openings: pair({ size: [1.4, 3] }) }, [0.42, 0, 0]);
    game.play(1, { forward: 1, right: 0.1 }, () => {
      if (!countOf(game.player)) expect(game.player.position[1]).toBeGreaterThan(-0.01);
      for (const { position } of game.simulation.contacts())
        expect(position[2]).toBeGreaterThan(-2.001);
    });
    expect(countOf(game.player)).toBe(1);
  });

  it.each([
    ['a window', { a: { ...pair().a, type: 'window' } }],
    ['a mirror', { a: { type: 'mirror', position: [0, 1.2, -1.99], parent: 1 } }],
    ['a hidden portal', pair({ hidden: true })],
    ['a portal to no such place', { a: portal('c', [0, 1.2, -1.99], { parent: 1 }) }],
    ['a portal into a missing world', { a: { ...pair().a, world: 'gone.world.json' } }],
    ['a portal that only leads out', pair({ to: undefined })],
  ])('is stopped by the wall behind %s', (_, openings) => {
    const game = new Game({ ...HALL, openings: { b: pair().b, ...openings } }, [0, 0, 0]);
    const { position, crossing } = game.play(1.2, { forward: 1 }).player;
    expect(crossing).toBeUndefined();
    expect(position[2]).toBeCloseTo(-1.7, 1);
  });

  it('passes a free portal from behind, and beside it', () => {
    const openings = { a: portal('b', [0, 1.2, -2]), b: portal('a', [20, 1.2, 0]) };
    expect(
      new Game({ openings }, [0, 0, -4]).play(1, { forward: -1 }).player.position[2],
    ).toBeGreaterThan(-1.5);
    expect(
      new Game({ openings }, [0.8, 0, 0]).play(1, { forward: 1 }).player.position[2],
    ).toBeLessThan(-2.5);
  });

  it('comes out of the floor’s portal upright, and flung from the wall’s', () => {
    const openings = {
      ...pair(),
      a: portal('b', [0, 0.01, 0], { rotation: [-90, 0, 0], parent: 1 }),
    };
    const trail = new Game({ ...HALL, openings }, [0, 3, 0]).trail(0.8);
    const first = trail.findIndex(countOf);
    expect(trail[first].velocity[0]).toBeGreaterThan(-trail[first - 1].velocity[1]);
    expect(trail.at(-1)).toMatchObject({ epoch: trail[0].epoch, crossing: { count: 1 } });
    expect(trail.at(-1).position[0]).toBeGreaterThan(11);
  });
});

describe('an endless fall', () => {
  const shaft = {
    shapes: [block([-3, -5, -3], [3, 8, 3]), block([-2, 0, -2], [2, 3, 2], { blend: 'subtract' })],
    openings: {
      floor: portal('ceiling', [0, 0.01, 0], { rotation: [-90, 0, 0], parent: 1 }),
      ceiling: portal('floor', [0, 2.99, 0], { rotation: [90, 0, 0], parent: 1 }),
    },
  };
  const dropOf = (pose) => pose.position[1] - 2.98 * countOf(pose);

  it('takes a character as far as the open air does', () => {
    const [caught, free] = [
      shaft,
      { shapes: [block([50, 0, 0], [51, 1, 1])], play: { abyss: -1e5 } },
    ].map((setting) => new Game(setting, [0, 1, 0]).play(3.5).player);
    expect(caught.velocity).toEqual([0, -55, 0]);
    expect(dropOf(caught)).toBeCloseTo(free.position[1], 6);
  });

  it.each(['ball', 'crate'])('takes a %s at top speed, at times twice in a tick', (creation) => {
    const placements = [body(creation, [0, 1.5, 0], { velocity: [0, -200, 0] })];
    const [caught, free] = [
      shaft,
      { shapes: [block([50, 0, 0], [51, 1, 1])], play: { abyss: -1e5 } },
    ].map((setting) => new Game({ ...setting, placements }).play(1).bodies[0]);
    expect(countOf(caught)).toBeGreaterThan(60);
    expect(caught.velocity).toEqual(free.velocity);
    expect(dropOf(caught)).toBeCloseTo(free.position[1], 6);
  });
});

describe('a body', () => {
  it('maps exactly between portals that face any way, with its spin', () => {
    const random = seeded(9);
    const turn = () => [0, 0, 0].map(() => 360 * random());
    for (let i = 0; i < 6; i++) {
      const a = portal('b', [0, 20, 0], { rotation: turn(), size: [4, 4] });
      const b = portal('a', [30, 20, 5], { rotation: turn(), size: [4, 4] });
      const velocity = mapDirection(affineOf(a), [0.5, -0.3, -3 - 20 * random()]);
      const setting = {
        play: { gravity: 0 },
        // The blow that it takes off its centre makes it spin.
        placements: [
          body('brick', mapPoint(affineOf(a), [0, 0, 1.5]), { velocity }),
          body('ball', mapPoint(affineOf(a), [0.4, 0.3, 0.9]), { mass: 0.3 }),
        ],
      };
      const [[free], [gone]] = [setting, { ...setting, openings: { a, b } }].map(
        (each) => new Game(each).play(0.7).bodies,
      );
      const by = passageBetween(affineOf(a), affineOf(b));
      expect(gone).toMatchObject({ crossing: { count: 1 }, epoch: free.epoch });
      expect(apart(gone.position, mapPoint(by, free.position))).toBeLessThan(1e-9);
      expect(apart(gone.velocity, mapDirection(by, free.velocity))).toBeLessThan(1e-9);
      const [ours, theirs] = [gone, free].map(({ rotation }) => affineOf({ rotation }));
      expect(apart(theirs.x, [1, 0, 0])).toBeGreaterThan(1e-3);
      expect(apart(ours.x, mapDirection(by, theirs.x))).toBeLessThan(1e-9);
    }
  });

  it('at top speed is stopped by a thin wall before the exit, and by none behind the entrance', () => {
    const shapes = [...HALL.shapes, block([11, 0, 7], [11.05, 4, 13])];
    const placements = [body('ball', [0, 1, -1.7], { velocity: [0, 0, -200], bounce: 0 })];
    const [ball] = new Game({ ...HALL, shapes, placements }).play(0.2).bodies;
    expect(countOf(ball)).toBe(1);
    expect(ball.position[0]).toBeCloseTo(10.75, 1);
  });

  it('rests astride a portal with a twin, and crosses no more', () => {
    const placements = [body('brick', [0, 0.25, -1.6], { velocity: [0, 0, -2.5] })];
    const [brick] = new Game({ ...HALL, placements }).play(2).bodies;
    expect(brick).toMatchObject({ asleep: true, crossing: { count: 1 } });
    expect(mapPoint(brick.otherPart.by, brick.position)[2]).toBeCloseTo(-2.13, 1);
  });

  it('keeps its speed against portals that move', () => {
    const moving = (position, way) => ({
      creation: 'mote',
      position,
      motion: { keys: [{ time: 0 }, { time: 10, position: way }] },
    });
    const game = new Game({
      play: { gravity: 0 },
      creations: { mote: { collision: 'none', shapes: [{ shape: 'sphere', radius: 0.1 }] } },
      placements: [
        moving([0, 5, -1], [0, 0, 20]),
        moving([20, 5, 0], [0, 10, 0]),
        body('ball', [0, 5, 0]),
      ],
      openings: {
        a: portal('b', [0, 0, 0], { parent: 2 }),
        b: portal('a', [0, 0, 0], { parent: 3, rotation: [0, 90, 0] }),
      },
    });
    const [ball] = game.play(1).bodies;
    expect(countOf(ball)).toBe(1);
    expect(apart(ball.velocity, [2, 1, 0])).toBeLessThan(1e-6);
    expect(apart(ball.position, [21, 6, 0])).toBeLessThan(1e-6);
  });
});

describe('another world', () => {
  const home = worldOf({
    placements: [body('ball', [0.3, 0.25, -1], { velocity: [0, 0, -4] })],
    openings: { a: portal(undefined, [0, 1.2, -2], { world: 'moon.world.json' }) },
  });
  const beyondOf = (setting) => {
    const document = worldOf({ spawns: { gate: { position: [5, 0, 0] } }, ...setting });
    const moon = { document, placed: visiblePlacements(document), links: {} };
    return { links: { 'moon.world.json': 'moon' }, worlds: new Map([['moon', moon]]) };
  };
  const played = (beyond) => {
    const simulation = new Simulation(home, {}, beyond);
    for (let i = 0; i < 60; i++) simulation.step([inputOf({ forward: 1 })]);
    return simulation;
  };

  it('has its own coordinates, gravity and bodies, which meet a visitor of the same id', () => {
    const placements = [body('ball', [5.3, 0.25, -0.8]), body('ball', [0, 10, 0])];
    const { bodies, characters } = played(
      beyondOf({ placements, play: { gravity: 2 } }),
    ).snapshot();
    expect(characters).toMatchObject([{ world: 'moon', native: '', grounded: true }]);
    expect(characters[0].position[0]).toBeCloseTo(5, 1);
    expect(bodies).toMatchObject([
      { id: 2, native: '', world: 'moon' },
      { id: 2, native: 'moon', world: 'moon' },
      { id: 3, velocity: [0, expect.closeTo(-2), 0] },
    ]);
    expect(bodies[1].position[2]).toBeLessThan(-1);
  });

  it('sends its visitors home when it goes, and is named', () => {
    const simulation = played(beyondOf({}));
    simulation.edit(home);
    const { bodies, characters } = simulation.snapshot();
    expect([...bodies, ...characters].map(({ world }) => world)).toEqual(['', '']);
    expect(simulation.faults).toEqual([expect.stringMatching(/^world "moon": no portal leads/)]);
  });
});
