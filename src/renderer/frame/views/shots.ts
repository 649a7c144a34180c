/**
 * Takes a player's camera through portals. It crosses when its own place does, which may be before or after
 * the player, and between two ticks. So no frame is drawn from behind a portal.
 */
import { type Affine, inverse, mapDirection, mapPoint } from '../../../shared/geometry/affine';
import { axesOf, type Pose } from '../../../shared/geometry/pose';
import type { ViewState } from '../../../shared/protocol/messages';
import type { SeatView } from '../../../shared/protocol/poses';
import { enteringShare, HOME, type Rectangle } from '../../../shared/views/faces';
import type { PlacedFace } from '../faces/placed';
import { type Shot, type Stage, stateIn } from './stage';
import type { ShownWorld } from './world';

/** In metres, seen from above. A camera that is nearer to its player goes only where that has gone. */
const OWN_BODY = 0.5;

/** In metres. A head that is a little higher than the portal has gone through it too. */
const HEADROOM = 1;

function carried(pose: Pose, by: Affine): Pose {
  const up = mapDirection(by, axesOf(pose).up);
  const moved = {
    ...pose,
    position: mapPoint(by, pose.position),
    target: mapPoint(by, pose.target),
  };
  return by.y[1] > 1 - 1e-9 ? moved : { ...moved, up };
}

function portalsOf(world: ShownWorld, state: ViewState): (PlacedFace & { section: 'openings' })[] {
  const { faces } = world.content.placings.of(stateIn(world, state));
  return faces.flatMap((face) =>
    face.section === 'openings' && face.entry.type === 'portal' ? face : [],
  );
}

export function shotOf(
  stage: Stage,
  { pose, epoch, world: key = HOME, centre, crossing }: NonNullable<SeatView['camera']>,
  state: ViewState,
): Shot {
  const crossed = crossing?.count ?? 0;
  const shot = (world: string, by?: Affine, more = 0): Shot => ({
    pose: by ? carried(pose, by) : pose,
    world,
    take: `${epoch} ${crossed + more}`,
  });
  const world = stage.worlds.get(key);
  if (!world || !centre) return shot(key);
  const isBehind = (rectangle: Rectangle): boolean => {
    const inward = inverse(rectangle.frame);
    const [from, to] = [centre, pose.position].map((point) => mapPoint(inward, point));
    return enteringShare(rectangle, from, to) !== undefined;
  };
  const isApart = Math.hypot(pose.position[0] - centre[0], pose.position[2] - centre[2]) > OWN_BODY;

  const left = crossing && stage.worlds.get(crossing.world);
  const last = left && portalsOf(left, state).find(({ name }) => name === crossing.portal);
  const way = last && stage.passageOf(left, last, state);
  const room = isApart ? 0 : HEADROOM;
  if (way && isBehind({ frame: way.exit, half: [last.half[0] + room, last.half[1] + room] }))
    return shot(left.key, inverse(way.by), -1);
  const ahead = isApart ? portalsOf(world, state).find(isBehind) : undefined;
  const onward = ahead && stage.passageOf(world, ahead, state);
  return onward ? shot(onward.world.key, onward.by, 1) : shot(key);
}
