import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { afterAll, expect, test } from 'vitest';

import { divisionsOf } from '../../src/shared/document/bake-groups';
import {
  compose,
  affineOf,
  mapDirection,
  mapPoint,
  toMatrix,
} from '../../src/shared/geometry/affine';
import { add, normalized, scaled } from '../../src/shared/geometry/vector';
import { Motion, riddenBy } from '../../src/shared/motion/motion';
import { motionPlanOf } from '../../src/shared/motion/plan';
import { skinWeights } from '../../src/shared/motion/skin-weights';
import { bufferOf, exporterIn, validGlb } from '../support/exporting';
import { readStl, scratchFolder } from '../support/kiln';
import { measure } from '../support/measure';
import { arm, towards, worldOf } from '../support/rigs';

const scratch = scratchFolder();
afterAll(scratch.remove);
const exported = exporterIn(scratch);

const box = (rest) => ({ shape: 'box', size: [0.4, 0.4, 0.4], ...rest });
const names = (list) => list.map((each) => each.getName());

/** As three.js reads and plays it. */
async function played(file) {
  const { scene, animations } = await new GLTFLoader().parseAsync(bufferOf(scratch.read(file)), '');
  const mixer = new AnimationMixer(scene);
  const at = (name, time) => {
    mixer.stopAllAction();
    const clip = animations.find((each) => each.name === name);
    mixer.clipAction(clip).setLoop(LoopOnce).play().clampWhenFinished = true;
    mixer.setTime(time);
    scene.updateMatrixWorld(true);
  };
  return { scene, animations, at };
}

const gap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

const CRANE = {
  cell: 0.1,
  slots: { jib: { parent: 'mast', pivot: [0, 1, 0.2] }, mast: { pivot: [0.1, 0.5, 0] } },
  clips: {
    work: {
      repeat: 'bounce',
      tracks: {
        mast: [
          { time: 0.2, ease: 'smooth' },
          { time: 1, rotation: [0, 720, 0], ease: 'hold' },
          { time: 1.2, position: [0, 0.5, 0] },
          { time: 1.5 },
        ],
        jib: [
          { time: 0, ease: 'in' },
          { time: 0.7, rotation: [40, 10, -70], scale: [1, 2, 0.5], ease: 'out' },
          { time: 1.4, rotation: [0, 1, 0, 0.1] },
        ],
      },
    },
    stow: {
      repeat: 'once',
      tracks: {
        jib: [
          { time: 0, ease: 'hold' },
          { time: 1, position: [1, 0, 0] },
        ],
      },
    },
  },
  shapes: [box(), box({ name: 'boom', slot: 'jib', position: [1, 1, 0] })],
};

const YARD = {
  creations: { crane: CRANE, crate: { cell: 0.1, shapes: [box()] } },
  placements: [
    {
      id: 1,
      creation: 'crane',
      position: [3, 0, 0],
      rotation: [0, 30, 0],
      scale: [1, -1.5, 1],
      motion: {
        clip: 'work',
        keys: towards({ position: [0, 0, 2], rotation: [0, 0, 50] }),
        speed: -1.5,
        offset: 0.33,
      },
    },
    {
      id: 2,
      creation: 'crate',
      name: 'load',
      parent: 1,
      slot: 'jib',
      position: [1, 0.5, 0],
      motion: { keys: towards({ scale: 2 }), repeat: 'once' },
    },
  ],
  lights: [
    {
      type: 'spot',
      name: 'lamp',
      parent: 1,
      slot: 'mast',
      position: [0, 2, 0],
      direction: [1, -1, 0],
      intensity: 5,
    },
  ],
  spawns: { deck: { parent: 2, position: [0, 1, 0] } },
};

test.each([
  [{}, 1],
  [{ units: 'mm', up: 'z', levels: 1 }, 1000],
])(
  'three.js plays clips, keys and riders into the poses that Kiln gives, with %j',
  async (options, unit) => {
    expect((await exported(YARD, 'a.glb', options)).warnings).toEqual([]);
    expect(names((await validGlb(scratch.read('a.glb'))).listAnimations())).toEqual([
      'world',
      'work',
      'stow',
    ]);
    const { scene, animations, at } = await played('a.glb');
    // Three rounds of the keys, and one there and back of the clip.
    expect(animations.map(({ duration }) => duration)).toEqual([2, 3, 1]);
    const motion = new Motion(motionPlanOf(worldOf(YARD)));
    const toFile = affineOf(unit === 1 ? {} : { scale: unit, rotation: [90, 0, 0] });
    const matrix = (name) => scene.getObjectByName(name).matrixWorld.elements;
    for (let time = 0.003; time < 2; time += 0.0137) {
      at('world', time);
      const posed = motion.at(time);
      const frame = (id, slot) => compose(toFile, riddenBy(posed.get(id), slot).frame);
      const lamp = matrix('lamp');
      const errors = [
        gap(matrix('crane'), toMatrix(frame(1))),
        gap(matrix('boom'), toMatrix(frame(1, 'jib'))),
        gap(matrix('load'), toMatrix(frame(2))),
        gap(matrix('deck').slice(12, 15), mapPoint(frame(2), [0, 1, 0])),
        gap(lamp.slice(12, 15), mapPoint(frame(1, 'mast'), [0, 2, 0])),
        unit *
          gap(
            normalized(lamp.slice(8, 11)),
            normalized(mapDirection(frame(1, 'mast'), [-1, 1, 0])),
          ),
      ];
      expect(Math.max(...errors) / unit).toBeLessThan(2e-3);
    }
  },
);

test("a clip's own animation plays it from its start on every copy, and a hold jumps at its key", async () => {
  const placements = [0, 5].map((z) => ({ creation: 'crane', position: [0, 0, z] }));
  await exported({ creations: { crane: CRANE }, placements }, 'b.glb');
  const { scene, animations, at } = await played('b.glb');
  expect(animations.map(({ name }) => name)).toEqual(['work', 'stow']);
  const booms = () => {
    const found = [];
    scene.traverse(
      (each) =>
        each.userData.name === 'boom' && found.push(each.matrixWorld.elements.slice(12, 15)),
    );
    return found.flat();
  };
  at('stow', 0.9999);
  expect(gap(booms(), [0, 0, 0, 0, 0, 5])).toBeLessThan(1e-6);
  at('stow', 1);
  expect(gap(booms(), [1, 0, 0, 1, 0, 5])).toBeLessThan(1e-6);
});

test.each([1, -1])(
  'a skin bends as in the view, and faces outward, at a scale of %d',
  async (side) => {
    const creation = arm({ slot: 'shoulder' });
    creation.slots = {
      shoulder: { pivot: [-1, 0, 0] },
      elbow: { parent: 'shoulder', pivot: [0.05, 0, 0] },
    };
    creation.clips.bend.tracks.shoulder = towards({ rotation: [0, 45, 0] });
    const placement = {
      id: 1,
      creation: 'arm',
      position: [0, 1, 0],
      scale: [side, 1, 1],
      motion: { clip: 'bend' },
    };
    const world = { creations: { arm: creation }, placements: [placement] };
    await exported(world, 'c.glb', { error: 0.02 });
    await validGlb(scratch.read('c.glb'));
    const { scene, at } = await played('c.glb');
    at('world', 0.8);
    const mesh = scene.getObjectByProperty('isSkinnedMesh', true);
    const rest = mesh.geometry.attributes.position;
    const points = Array.from({ length: rest.count }, (_, i) => [
      side * rest.getX(i),
      rest.getY(i),
      rest.getZ(i),
    ]);
    const bent = points.map((_, i) =>
      mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())).toArray(),
    );

    const parsed = worldOf(world);
    const [{ skin }] = divisionsOf(parsed.creations.arm);
    const posed = new Motion(motionPlanOf(parsed)).at(0.8).get(1);
    const frames = skin.members.map(({ slot = 'shoulder' }) => riddenBy(posed, slot).frame);
    const { members, weights } = skinWeights(skin, Float32Array.from(points.flat()));
    const wanted = points.map((point, i) =>
      [0, 1, 2, 3]
        .map((k) => scaled(mapPoint(frames[members[4 * i + k]], point), weights[4 * i + k]))
        .reduce(add),
    );
    expect(gap(bent.flat(), wanted.flat())).toBeLessThan(1e-3);
    // A straight limb keeps the points at which it bends.
    expect(weights.filter((weight) => weight > 0.1 && weight < 0.9).length).toBeGreaterThan(100);
    const shape = { positions: Float32Array.from(bent.flat()), indices: mesh.geometry.index.array };
    expect(measure(shape).volume).toBeGreaterThan(0.15);
  },
);

test('other formats, and a GLB with no motion, have the rest pose', async () => {
  const world = {
    creations: { crane: CRANE },
    placements: [
      {
        creation: 'crane',
        motion: { clip: 'stow', keys: [{ time: 0, position: [9, 0, 0] }], offset: 5 },
      },
    ],
  };
  await exported(world, 'd.stl', { units: 'm', up: 'y' });
  const { min, max } = measure(readStl(scratch.read('d.stl')));
  expect(gap([...min, ...max], [-0.2, -0.2, -0.2, 1.2, 1.2, 0.2])).toBeLessThan(1e-5);
  await exported(world, 'd.glb', { motion: false });
  const root = await validGlb(scratch.read('d.glb'));
  expect([names(root.listNodes()), root.listAnimations()]).toEqual([['crane', 'boom'], []]);
  await expect(exported(world, 'd.stl', { motion: true })).rejects.toThrow(
    'STL holds no animations',
  );
});

test('places of play are nodes with their keys, and hide with their parents', async () => {
  const world = {
    creations: { crate: YARD.creations.crate },
    placements: [
      {
        id: 1,
        creation: 'crate',
        body: { mass: 3 },
        motion: { keys: [{ time: 0 }, { time: 1, position: [0, 1, 0] }] },
      },
      { id: 2, creation: 'crate', hidden: true },
    ],
    play: { spawn: 'gate' },
    spawns: { gate: { position: [1, 2, 3] }, lost: { parent: 2 } },
    teleports: { well: { to: 'gate' } },
    characters: { guard: { walk: 2 } },
    lights: [{ type: 'point', position: [0, 0, 0], intensity: 1, parent: 2 }],
  };
  await exported(world, 'e.glb');
  const root = await validGlb(scratch.read('e.glb'));
  // A body's keys are not played.
  expect(root.listAnimations()).toEqual([]);
  const nodes = root.listNodes();
  expect(
    nodes.map((node) => [node.getName(), node.getWorldTranslation(), node.getExtras().kiln]),
  ).toMatchObject([
    ['crate', [0, 0, 0], { type: 'body', mass: 3 }],
    ['gate', [1, 2, 3], { type: 'spawn', starts: true }],
    ['well', [0, 0, 0], { type: 'teleport', to: 'gate', size: [1, 2, 1] }],
    ['guard', [0, 0, 0], { type: 'character', walk: 2 }],
  ]);
});

test('fusing leaves what moves apart; rounds that never meet are warned of, and too many samples refused', async () => {
  const lift = (time, rest) => ({
    creation: 'crate',
    name: 'lift',
    motion: { keys: [{ time: 0 }, { time, position: [0, 1, 0] }], ...rest },
  });
  const world = (...placements) => ({ creations: { crate: YARD.creations.crate }, placements });
  const { warnings } = await exported(
    world({ creation: 'crate' }, { creation: 'crate' }, lift(1), lift(Math.SQRT2)),
    'f.glb',
    { fuse: true },
  );
  expect(warnings).toEqual([expect.stringContaining('no common round within 120 s')]);
  const meshed = (await validGlb(scratch.read('f.glb')))
    .listNodes()
    .filter((node) => node.getMesh());
  expect(names(meshed)).toEqual(['crate fused', 'lift', 'lift']);
  await expect(exported(world(lift(100), lift(0.001, { speed: 1000 })), 'g.glb')).rejects.toThrow(
    'more than 2,000,000 samples',
  );
});
