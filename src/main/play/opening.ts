/** Where a player starts who has no spawn point. */
import { DEFAULT_POSE, type Pose } from '../../shared/geometry/pose';
import { add, scaled, subtract } from '../../shared/geometry/vector';
import { lookOf } from '../../shared/play/follow-camera';
import type { Opening, Start } from '../../shared/sim/simulation';
import type { OpenWorld } from '../open-world';
import { Caster } from '../query/cast';
import { startingCamera } from '../view/scene';
import type { RunOptions } from './run';

/** Of the way from a camera's target to the camera, in the order that they are tried. */
const SHARES = [0.4, 0.25, 0.6, 0.1, 1, 0];

/** On the first ground under the line of sight, facing the same way. Without any, at the target. */
function startBefore(world: OpenWorld, pose: Pose): Start {
  const { position, target } = pose;
  const [caster, { heading }] = [new Caster(world, {}), lookOf(pose)];
  for (const share of SHARES) {
    const origin = add(target, scaled(subtract(position, target), share));
    const hit = caster.cast({ origin, direction: [0, -1, 0] });
    if (hit) return { position: hit.position, heading: Math.round(heading) };
  }
  return { position: target, heading: Math.round(heading) };
}

export function openingOf(world: OpenWorld, from: RunOptions['from']): Opening {
  const { spawns = {}, play } = world.document;
  const pose = from?.pose ?? startingCamera(world) ?? DEFAULT_POSE;
  if (from?.isForced) return { start: startBefore(world, pose) };
  const hasSpawn = play?.spawn !== undefined || Object.keys(spawns).length > 0;
  return hasSpawn ? {} : { fallback: startBefore(world, pose) };
}
