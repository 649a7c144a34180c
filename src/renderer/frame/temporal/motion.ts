/** What has moved since the frame before, in the shaders' terms. The differences are taken in doubles. */
import {
  compose,
  inverseRows,
  inverseTurn,
  mapPoint,
  toMatrix,
} from '../../../shared/geometry/affine';
import { cornersOf, mapBox, sizeOf } from '../../../shared/geometry/box';
import { axesOf, distanceOf, type Pose, spreadOf } from '../../../shared/geometry/pose';
import { dot, magnitude, ORIGIN, subtract } from '../../../shared/geometry/vector';
import { cameraOf, NO_JITTER, rebased } from '../camera';
import type { FeatureStage, Moment } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';
import type { Move } from '../scene/moves';
import { Absent } from '../stand-ins';

export interface Motion {
  /** The camera's, in the frame before. */
  readonly from: Pose;
  readonly moves: readonly Move[];
  /** Whether the poses have changed too. */
  readonly hasPosed?: boolean;
}

/** More than these in one frame is a cut: a share of the distance to the target, degrees, and a factor of size. */
const FARTHEST = { walk: 0.5, turn: 20, zoom: 1.5 };

function isLeap(from: Pose, to: Pose): boolean {
  const [before, after] = [from, to].map(
    (pose) => spreadOf(pose) * (pose.ortho ? distanceOf(pose) : 1),
  );
  return (
    !from.ortho !== !to.ortho ||
    Math.max(before / after, after / before) > FARTHEST.zoom ||
    magnitude(subtract(from.position, to.position)) > FARTHEST.walk * distanceOf(from) ||
    dot(axesOf(from).forward, axesOf(to).forward) < Math.cos((FARTHEST.turn * Math.PI) / 180)
  );
}

/** Whether some of it went farther than its own size. */
export function isJump({ from, to, bounds }: Move): boolean {
  const size = magnitude(sizeOf(mapBox(to, bounds)));
  return cornersOf(bounds).some(
    (corner) => magnitude(subtract(mapPoint(from, corner), mapPoint(to, corner))) > size,
  );
}

/** Whether the frame before is near enough to build on. */
export function isSmooth({ from, moves }: Motion, to: Pose): boolean {
  return !isLeap(from, to) && !moves.some(isJump);
}

/** The shaders' `Moved`. */
function movedOf({ id, from, to }: Move): object {
  const [x, y, z] = inverseRows(to);
  const axes = {
    x: subtract(from.x, to.x),
    y: subtract(from.y, to.y),
    z: subtract(from.z, to.z),
    origin: subtract(from.origin, to.origin),
  };
  return { id, back: toMatrix(compose(axes, inverseTurn({ x, y, z, origin: ORIGIN }))) };
}

/** The shaders' `Motion`. */
function motionUniform({ state: { pose }, camera, step: { motion } }: Moment): object {
  const sampling = { width: 1, height: 1, jitter: NO_JITTER };
  const [earlierToClip, toClip] = [motion?.from ?? pose, pose].map((each) =>
    rebased(
      cameraOf({ pose: each, aspect: camera.aspect, lines: 1 }, sampling, undefined),
      pose.position,
    ),
  );
  return {
    earlierToClip,
    change: earlierToClip.map((value, i) => value - toClip[i]),
    movedCount: motion?.moves.length ?? 0,
    hasPosed: Number(motion?.hasPosed ?? false),
  };
}

/** What `shaders/temporal/motion.wgsl` binds. Moves come with a new version, and so with a new graph. */
export function motionBindings(kit: Kit, { graph, now }: FeatureStage): Named {
  const rows = now().step.motion?.moves.map(movedOf) ?? [];
  return {
    motion: kit.uniform(graph, 'Motion', () => motionUniform(now())),
    moved:
      rows.length > 0
        ? graph.upload('moved', kit.structs.pack('Moved', rows), GPUBufferUsage.STORAGE)
        : new Absent(graph),
  };
}

/** It needs no history, and so works with the temporal resolve switched off too. */
export function addMotionView(kit: Kit, stage: FeatureStage): FeatureStage {
  const { graph, named, now } = stage;
  const diagnosis = graph.createTexture(
    'motion',
    now().targets.shape('rgba16float', GPUTextureUsage.STORAGE_BINDING),
  );
  kit.compute(graph, 'view/temporal/motion', 'temporal/motion-view.wgsl', [
    {
      named: { ...named, ...motionBindings(kit, stage), diagnosisOut: diagnosis },
      workgroups: tilesOf(now().rendered),
    },
  ]);
  return { ...stage, named: { ...named, diagnosis } };
}
