/** Small worlds to play in, and ways to play them. */
import { readWorld } from '../../src/shared/document/read';
import type { World } from '../../src/shared/document/schema';
import type { Vector } from '../../src/shared/geometry/vector';
import { type Controls, inputOf } from '../../src/shared/sim/input';
import { Simulation } from '../../src/shared/sim/simulation';
import type { BodyPose, CharacterPose } from '../../src/shared/sim/snapshot';

/** A box between two corners. It serves as a shape and as a collider. */
export function block(min: Vector, max: Vector, more: object = {}): object {
  const position = min.map((low, i) => (low + max[i]) / 2);
  return { shape: 'box', size: max.map((high, i) => high - min[i]), position, ...more };
}

/** Its top is at 0. */
export const FLOOR = block([-40, -1, -40], [40, 0, 40]);

/** It rises towards -Z, from the line where y and z are 0. */
export function ramp(degrees: number): object {
  return { rotation: [degrees, 0, 0], shapes: [block([-5, -1, -20], [5, 0, 1])] };
}

export const PROPS = {
  ball: { shapes: [{ shape: 'sphere', radius: 0.25 }] },
  pill: { shapes: [{ shape: 'capsule', radius: 0.2, length: 0.6 }] },
  crate: { shapes: [{ shape: 'box', size: [1, 1, 1], round: 0.05 }] },
  brick: { shapes: [{ shape: 'box', size: [0.5, 0.5, 0.5] }] },
  plank: { shapes: [{ shape: 'box', size: [3, 0.1, 0.6] }] },
};

export interface Setting {
  /** Of the level, which is placement 1. */
  readonly shapes?: readonly object[];
  readonly colliders?: readonly object[];
  readonly creations?: object;
  /** Their ids count from 2. */
  readonly placements?: readonly object[];
  readonly [key: string]: unknown;
}

export function worldOf({
  shapes = [FLOOR],
  colliders,
  creations,
  placements = [],
  ...rest
}: Setting): World {
  const written = {
    kiln: 1,
    creations: { level: { shapes, colliders }, ...PROPS, ...creations },
    placements: [{ creation: 'level' }, ...placements].map((each, i) => ({ id: i + 1, ...each })),
    ...rest,
  };
  return readWorld('test.world.json', JSON.stringify(written));
}

export function body(
  creation: string,
  position: Vector,
  settings: object = {},
  more: object = {},
): object {
  return { creation, position, body: settings, ...more };
}

export class Game {
  readonly simulation: Simulation;

  /** @param start Of the player, who faces -Z. Without it there is none. */
  constructor(setting: Setting, start?: Vector) {
    const opening = start ? { start: { position: start, heading: 0 } } : { players: 0 };
    this.simulation = new Simulation(worldOf(setting), opening);
    if (start) this.simulation.step();
  }

  get player(): CharacterPose {
    return this.simulation.snapshot().characters[0];
  }

  get bodies(): readonly BodyPose[] {
    return this.simulation.snapshot().bodies;
  }

  /** @param watch Is called after each tick. */
  play(seconds: number, controls: Controls = {}, watch?: () => void): this {
    for (let left = Math.round(seconds * this.simulation.rate); left > 0; left--) {
      this.simulation.step([inputOf(controls)]);
      watch?.();
    }
    return this;
  }

  /** The player after each tick. */
  trail(seconds: number, controls: Controls = {}): CharacterPose[] {
    const poses: CharacterPose[] = [];
    this.play(seconds, controls, () => poses.push(this.player));
    return poses;
  }

  edit(setting: Setting): this {
    this.simulation.edit(worldOf(setting));
    return this;
  }
}
