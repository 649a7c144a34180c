/** While the view previews a time, the gizmos pose: they write a key at that time, and leave the rest pose alone. */
import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { keysOps, withKey, writtenPose } from '../../../shared/document/motion/key-edits';
import { isSlotPath } from '../../../shared/document/paths';
import { directionWithin } from '../../../shared/document/frames';
import { formatNumber } from '../../../shared/document/units';
import { entryAt, placementPathOf, withPlacements } from '../../../shared/document/written';
import { affineOf, compose, determinant, type Transform } from '../../../shared/geometry/affine';
import { along, normalized, ORIGIN, perAxis, type Vector } from '../../../shared/geometry/vector';
import { poseAt, timeWithin } from '../../../shared/motion/track';
import { applyOps, type Op } from '../../../shared/protocol/edits';
import type { Bench } from '../bench';
import { Change } from '../gesture';
import { isFree, type Thing } from '../scene/entered';
import { frameOfThing } from '../scene/outlines';
import { axesWithin, distance, meanOf } from '../space';
import { keysAfter } from '../transform/motion-keys';
import type { Motion, Subject } from '../transform/subject';
import { carrierFrame, riggingOf } from './posed';
import { copyInHand, type Lane, playheadOf, previewAt, type Sheet, sheetOf } from './sheet';

/** Its `entry` is its pose, and its `path` that of its keys. */
export interface Poser extends Thing {
  readonly lane: Lane;
  readonly playhead: number;
}

function poserOf(bench: Bench, sheet: Sheet, lane: Lane): Poser {
  const { document } = bench.work();
  const playhead = playheadOf(sheet, bench.sight().preview!);
  const shown = previewAt(sheet, playhead).time * sheet.speed + sheet.offset;
  const entry = writtenPose(poseAt(lane.keys, timeWithin(sheet, shown))) as JsonObject;
  const { id, creation } = sheet.copy;
  let outer;
  if (isSlotPath(lane.owner)) {
    const { parent, pivot } = riggingOf(document, creation).slots![lane.label];
    outer = compose(
      carrierFrame(bench, { parent: id, slot: parent }),
      affineOf({ position: pivot }),
    );
  } else {
    const placement = entryAt(document, lane.owner)!;
    outer = compose(carrierFrame(bench, placement), affineOf({ ...placement, scale: 1 }));
  }
  return { path: lane.path, entry, outer, lane, playhead };
}

/** The chosen slots of the clip that is shown, or with no clip the one selected placement. */
export function posersOf(bench: Bench): Poser[] {
  const [work, { preview }] = [bench.work(), bench.sight()];
  const copy = preview && copyInHand(work, bench.others());
  if (!copy || !isFree(work.document, placementPathOf(work.document, copy.id))) return [];
  const { audition } = preview;
  if (audition && audition.creation !== copy.creation) return [];
  const sheet = sheetOf(work.document, copy, audition?.clip);
  const { placements, nodes } = work.selection;
  const slots = new Set(
    bench
      .others()
      .filter(isSlotPath)
      .map((path: KeyPath) => path[3]),
  );
  const isChosen = ({ label }: Lane): boolean =>
    sheet.clip === undefined ? placements.length === 1 && nodes.length === 0 : slots.has(label);
  // What hangs from a chosen slot goes with it already.
  let within = Infinity;
  return sheet.lanes.flatMap((lane) => {
    if (lane.depth > within) return [];
    within = isChosen(lane) ? lane.depth : Infinity;
    return isChosen(lane) ? poserOf(bench, sheet, lane) : [];
  });
}

/** Angles change as numbers between keys, so of all that say one turn it takes those that the drag led to. */
function woundLike(
  angles: Vector,
  { entry, outer }: Poser,
  { axis, degrees }: Motion & { kind: 'turn' },
): Vector {
  const { rotation = ORIGIN } = entry as Transform;
  const before = rotation.length === 3 ? rotation : ORIGIN;
  const led = along(
    before,
    normalized(directionWithin(outer, axis)),
    Math.sign(determinant(outer)) * degrees,
  );
  const [x, y, z] = angles;
  return [angles, [x + 180, 180 - y, z + 180]]
    .map((way) => perAxis((i) => way[i] + 360 * Math.round((led[i] - way[i]) / 360)))
    .sort((a, b) => distance(a, led) - distance(b, led))[0];
}

/** The ops that give each its pose at its playhead. */
export function posing(
  document: JsonObject,
  poses: readonly (readonly [Poser, Transform])[],
): Op[] {
  let after = withPlacements(document);
  return poses.flatMap(([{ lane, playhead }, pose]) => {
    const whole = {
      position: undefined,
      rotation: undefined,
      scale: undefined,
      ...writtenPose(pose),
    };
    const ops = keysOps(after, lane.path, withKey(lane.keys, playhead, whole));
    after = applyOps(after, ops);
    return ops;
  });
}

function poseAfter(poser: Poser, motion: Motion, pivot: Vector): Transform {
  const pose: Transform = { ...poser.entry, ...keysAfter(poser, motion, pivot) };
  if (motion.kind !== 'turn' || motion.degrees === 0) return pose;
  return {
    ...pose,
    rotation: woundLike((pose.rotation as Vector | undefined) ?? ORIGIN, poser, motion),
  };
}

export function poseHint(bench: Bench): string | undefined {
  const poser = posersOf(bench).at(0);
  return (
    poser &&
    `Posing: a drag writes a key at ${formatNumber(poser.playhead)} s · G, R, S: move, turn, scale · Rest, in the timeline: stop posing`
  );
}

export function poseSubject(bench: Bench): Subject | undefined {
  const posers = posersOf(bench);
  if (posers.length === 0) return undefined;
  const { document, selection } = bench.work();
  const frames = posers.map(frameOfThing);
  const pivot = meanOf(frames.map(({ origin }) => origin));
  return {
    pivot,
    ownAxes: axesWithin(frames.at(-1)!),
    itself: selection,
    grip() {
      const change = new Change(
        bench,
        `Pose ${posers.length > 1 ? `${posers.length} slots` : posers[0].lane.label}`,
      );
      return {
        apply: (motion) =>
          change.preview(
            posing(
              document,
              posers.map((poser) => [poser, poseAfter(poser, motion, pivot)]),
            ),
          ),
        commit: () => change.commit(),
        cancel: () => change.cancel(),
      };
    },
  };
}
