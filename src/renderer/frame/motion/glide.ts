/** What a view shows between two ticks. Nothing glides across a change of epoch. */
import { mapPoint, scaleOf } from '../../../shared/geometry/affine';
import type { Pose } from '../../../shared/geometry/pose';
import { between, ORIGIN } from '../../../shared/geometry/vector';
import { formerSelfOf } from '../../../shared/motion/motion';
import { asQuaternion } from '../../../shared/motion/track';
import { turnBetween } from '../../../shared/motion/turns';
import type { Driven, Poses, SeatView } from '../../../shared/protocol/poses';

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
    color: to.color,
    twin: to.twin,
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

function listBetween(from: readonly Driven[], to: readonly Driven[], share: number): Driven[] {
  let byId: Map<number, Driven> | undefined;
  const earlier = (id: number, i: number): Driven | undefined =>
    from[i]?.id === id ? from[i] : (byId ??= new Map(from.map((each) => [each.id, each]))).get(id);
  return to.map((each, i) =>
    drivenBetween(
      formerSelfOf(each, (id) => earlier(id, i)),
      each,
      share,
    ),
  );
}

/** A camera glides on through a portal, as if it had been on the far side all along. */
function startOf(
  { camera: from }: SeatView,
  { epoch, crossing }: NonNullable<SeatView['camera']>,
): Pose | undefined {
  const crossed = (crossing?.count ?? 0) - (from?.crossing?.count ?? 0);
  if (from?.epoch !== epoch || crossed > 1) return undefined;
  if (crossed <= 0) return from.pose;
  const [position, target] = [from.pose.position, from.pose.target].map((at) =>
    mapPoint(crossing!.by, at),
  );
  return { ...from.pose, position, target };
}

function seatBetween(from: SeatView, { camera, fade }: SeatView, share: number): SeatView {
  const start = camera && startOf(from, camera);
  const opacity = fade && from.fade?.id === fade.id ? from.fade.opacity : 1;
  return {
    camera: start ? { ...camera, pose: cameraBetween(start, camera.pose, share) } : camera,
    fade: fade && { ...fade, opacity: mix(opacity, fade.opacity, share) },
  };
}

export function posesBetween(from: Poses, to: Poses, share: number): Poses {
  const far = Object.entries(to.far ?? {}).map(
    ([key, driven]) => [key, listBetween(from.far?.[key] ?? [], driven, share)] as const,
  );
  return {
    ...to,
    ...seatBetween(from, to, share),
    time: mix(from.time, to.time, share),
    driven: listBetween(from.driven, to.driven, share),
    far: Object.fromEntries(far),
    otherSeats: to.otherSeats?.map((seat, i) =>
      seatBetween(from.otherSeats?.[i] ?? {}, seat, share),
    ),
  };
}
