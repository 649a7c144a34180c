/** Where the view has placements and slots, at the time that it previews or else at rest. */
import { z } from 'zod';

import { frameOf } from '../../../shared/document/frames';
import type { JsonObject } from '../../../shared/document/json';
import { type Playing, playingSchema } from '../../../shared/document/motion/playing';
import type { Riding } from '../../../shared/document/motion/riding';
import { rigKeys } from '../../../shared/document/motion/rig';
import type { Placed } from '../../../shared/document/placements';
import type { World } from '../../../shared/document/schema';
import { entryAt, lineageOf, placementPathOf } from '../../../shared/document/written';
import { type Affine, IDENTITY } from '../../../shared/geometry/affine';
import { Motion, type Posed, riddenBy } from '../../../shared/motion/motion';
import { motionPlanOf } from '../../../shared/motion/plan';
import type { Preview } from '../../../shared/protocol/poses';
import type { Bench } from '../bench';

export type Rigging = z.output<z.ZodObject<typeof rigKeys>>;

const parsed = new WeakMap<object, unknown>();

function withDefaults<Schema extends z.ZodType>(
  schema: Schema,
  written: unknown,
): z.output<Schema> {
  if (!written) return undefined as never;
  if (!parsed.has(written)) parsed.set(written, schema.parse(written));
  return parsed.get(written) as never;
}

export function playingOf({ motion }: JsonObject): Playing | undefined {
  return withDefaults(playingSchema, motion);
}

export function riggingOf(document: JsonObject, creation: string): Rigging {
  const { slots, clips } = entryAt(document, ['creations', creation])!;
  return { slots: withDefaults(rigKeys.slots, slots), clips: withDefaults(rigKeys.clips, clips) };
}

/** Only it and its parents are evaluated. Nothing if none of them can move. */
function posedAt(document: JsonObject, id: number, { time, audition }: Preview): Posed | undefined {
  const placed = lineageOf(document, placementPathOf(document, id)!).map((path) => {
    const written = entryAt(document, path)!;
    const entry = { ...written, motion: playingOf(written) };
    return { id: written.id, entry, toWorld: frameOf(document, path) } as unknown as Placed;
  });
  const creations = Object.fromEntries(
    placed.map(({ entry }) => [entry.creation, riggingOf(document, entry.creation)]),
  );
  return new Motion(motionPlanOf({ creations } as World, placed)).at(time, { audition }).get(id);
}

let known: { document?: JsonObject; preview?: Preview; poses: Map<number, Posed | undefined> } = {
  poses: new Map(),
};

/** To the world, from the frame in which a rider's transform is written. */
export function carrierFrame(bench: Bench, { parent, slot }: Riding): Affine {
  if (parent === undefined) return IDENTITY;
  const [{ document }, { preview }] = [bench.work(), bench.sight()];
  if (preview) {
    if (known.document !== document || known.preview !== preview)
      known = { document, preview, poses: new Map() };
    if (!known.poses.has(parent)) known.poses.set(parent, posedAt(document, parent, preview));
  }
  const posed = preview && known.poses.get(parent);
  return posed ? riddenBy(posed, slot).frame : frameOf(document, placementPathOf(document, parent));
}
