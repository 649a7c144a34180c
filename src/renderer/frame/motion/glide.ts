/** What a view shows between two ticks. Nothing glides across a change of epoch. */
import { scaleOf } from '../../../shared/geometry/affine';
import type { Pose } from '../../../shared/geometry/pose';
import { ORIGIN } from '../../../shared/geometry/vector';
import { asQuaternion, between } from '../../../shared/motion/track';
import { turnBetween } from '../../../shared/motion/turns';
import type { Driven, Poses } from '../../../shared/protocol/poses';

/** A tick turns a body too little for more to show. */
const HALVINGS = 1;

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

function drivenBetween(from: Driven | undefined, to: Driven, share: number): Driven {
  if (from?.epoch !== to.epoch) return to;
  const [a, b] = [from.rotation ?? ORIGIN, to.rotation ?? ORIGIN];
  const isStill = a.length === b.length && a.every((part, i) => part === b[i]);
  const { clip } = to;
  const playsOn = clip && from.clip?.name === clip.name && from.clip.time <= clip.time;
  return {
    id: to.id,
    epoch: to.epoch,
    creation: to.creation,
    position: between(from.position ?? ORIGIN, to.position ?? ORIGIN, share),
    rotation: isStill ? b : turnBetween(asQuaternion(a), asQuaternion(b), share, HALVINGS),
    scale: from.scale === to.scale ? to.scale : between(scaleOf(from), scaleOf(to), share),
    clip: playsOn ? { name: clip.name, time: mix(from.clip.time, clip.time, share) } : clip,
  };
}

function cameraBetween(from: Pose, to: Pose, share: number): Pose {
  return {
    ...to,
    position: between(from.position, to.position, share),
    target: between(from.target, to.target, share),
    fov: mix(from.fov, to.fov, share),
  };
}

export function posesBetween(from: Poses, to: Poses, share: number): Poses {
  let byId: Map<number, Driven> | undefined;
  const earlier = (id: number, i: number): Driven | undefined =>
    from.driven[i]?.id === id
      ? from.driven[i]
      : (byId ??= new Map(from.driven.map((each) => [each.id, each]))).get(id);
  const { camera, fade } = to;
  const opacity = fade && from.fade?.id === fade.id ? from.fade.opacity : 1;
  return {
    ...to,
    time: mix(from.time, to.time, share),
    driven: to.driven.map((each, i) => drivenBetween(earlier(each.id, i), each, share)),
    camera:
      camera && from.camera?.epoch === camera.epoch
        ? { ...camera, pose: cameraBetween(from.camera.pose, camera.pose, share) }
        : camera,
    fade: fade && { ...fade, opacity: mix(opacity, fade.opacity, share) },
  };
}
