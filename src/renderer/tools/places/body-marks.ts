/** The shapes with which the selected bodies will tumble, and the way that they set off. */
import { fileNodesOf } from '../../../shared/assets/file-nodes';
import { bodySchema } from '../../../shared/document/play/body';
import { type Creation, creationSchema } from '../../../shared/document/schema';
import { entryAt, placementPathOf } from '../../../shared/document/written';
import { along, magnitude, ORIGIN } from '../../../shared/geometry/vector';
import { Refusal } from '../../../shared/refusal';
import { entriesOf } from '../../../shared/sim/bodies/shape';
import { compileCollider } from '../../../shared/sim/colliders';
import type { Bench } from '../bench';
import type { Lens } from '../lens';
import { dots, lines, type Mark } from '../marks';
import { carrierFrame } from '../motion/posed';
import { colliderWires } from './place-marks';

/** Of more selected placements, only the first are looked at. */
const MOST_WIRED = 16;

/** In seconds: a velocity is drawn as the way that it goes in this time. */
const LEAD = 0.5;

const parsed = new WeakMap<object, Creation>();

function marksOf(bench: Bench, id: number, lens: Lens): Mark[] {
  const { document } = bench.work();
  const entry = entryAt(document, placementPathOf(document, id)!)!;
  if (!entry.body) return [];
  const written = entryAt(document, ['creations', entry.creation as string])!;
  if (!parsed.has(written)) parsed.set(written, creationSchema.parse(written));
  const [creation, body] = [parsed.get(written)!, bodySchema.parse(entry.body)];
  const frame = carrierFrame(bench, { parent: id });
  const { velocity = ORIGIN } = body;
  const tip = along(frame.origin, velocity, LEAD);
  const arrow =
    magnitude(velocity) > 0
      ? [lines(lens, [[frame.origin, tip]], 'intersect'), ...dots(lens, [tip], 'intersect')]
      : [];
  // Only the host reads files.
  if (fileNodesOf(creation).length > 0) return arrow;
  try {
    const wires = entriesOf(creation, body).flatMap((each) =>
      colliderWires(compileCollider(each, frame)),
    );
    return [lines(lens, wires, 'intersect', { style: 'dashed' }), ...arrow];
  } catch (error) {
    if (error instanceof Refusal) return arrow;
    throw error;
  }
}

export function bodyMarks(bench: Bench, lens: Lens): Mark[] {
  if (bench.isPlaying()) return [];
  return bench
    .work()
    .selection.placements.slice(0, MOST_WIRED)
    .flatMap((id) => marksOf(bench, id, lens));
}
