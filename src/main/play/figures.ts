/**
 * What each world's views draw for a tick's characters and bodies. A body in another world is a figure there.
 * So is the twin of whatever straddles a portal, at the other end.
 */
import {
  type Affine,
  affineOf,
  compose,
  rigidPartOf,
  type Transform,
} from '../../shared/geometry/affine';
import { Motion, playedTime } from '../../shared/motion/motion';
import { motionPlanOf } from '../../shared/motion/plan';
import { quaternionOf } from '../../shared/motion/turns';
import type { Driven } from '../../shared/protocol/poses';
import { scaleIn } from '../../shared/sim/bodies/body';
import type { BodyPose, CharacterPose, Located, Snapshot } from '../../shared/sim/snapshot';
import { familiesOf } from './families';
import type { Reached } from './reached';
import { DEFAULT_FIGURE, nameIn } from './wardrobe';

const DEFAULT_HEIGHT = 1.8;

/** Figures take their ids from here downward. */
const LAST_ID = 0xfffffffe;

/** A placement cannot be left out of its world, so one that is in another shrinks there to nothing. */
const AWAY = { scale: 1e-6, epoch: -1 };

/** A figure that lacks a gait's clip plays this one's. */
const STAND_INS: Partial<Record<string, string>> = {
  run: 'walk',
  walk: 'idle',
  slide: 'fall',
  fall: 'jump',
  jump: 'idle',
};

export interface Cast {
  /** By the world's key. */
  readonly driven: ReadonlyMap<string, readonly Driven[]>;
  /** Parallel to the characters. */
  readonly figures: readonly Driven[];
}

/** A character, a body, or a placement that hangs on one. Its creation has the name that its own world gives it. */
interface Part extends Transform, Pick<Driven, 'clip' | 'color'> {
  readonly creation: string;
  /** A character's name, or a placement's id. */
  readonly name: string | number;
}

function clipFor(gait: string | undefined, clips: object): string | undefined {
  return gait === undefined || Object.hasOwn(clips, gait) ? gait : clipFor(STAND_INS[gait], clips);
}

function transformOf(frame: Affine): Transform {
  return {
    scale: scaleIn(frame),
    rotation: quaternionOf(rigidPartOf(frame)),
    position: frame.origin,
  };
}

/** It tells the two sides of a portal apart, and changes with each jump. */
function epochOf(
  { epoch, crossing }: Located & { readonly epoch: number },
  isTwin = false,
): number {
  return 2 * epoch + (((crossing?.count ?? 0) + Number(isTwin)) % 2);
}

export class Figures {
  /** Each keeps its id for the whole run, in every world, unless a placement takes that. */
  private readonly ids = new Map<string, number>();
  private next = LAST_ID;

  castOf({ characters, bodies, time }: Snapshot, reached: Reached): Cast {
    const driven = new Map([...reached.keys()].map((key): [string, Driven[]] => [key, []]));
    const hosts = [...reached.values()].map(({ host }) => host);
    const idOf = (...names: unknown[]): number =>
      this.idOf(JSON.stringify(names), (id) =>
        hosts.some(({ edited }) => edited.placements.get(id)),
      );

    const show = (mover: BodyPose | CharacterPose, { name, creation, ...part }: Part): Driven => {
      const { world, native, otherPart: twin } = mover;
      const isPlaced = (key: string): boolean => key === native && typeof name === 'number';
      const idIn = (key: string): number => (isPlaced(key) ? (name as number) : idOf(native, name));
      const own = {
        ...part,
        id: idIn(world),
        epoch: epochOf(mover),
        creation: nameIn(world, native, creation),
        twin: twin && idOf(native, name, 'twin'),
      };
      if (!isPlaced(world)) driven.get(world)?.push(own);
      if (twin)
        driven.get(twin.world)?.push({
          ...part,
          ...transformOf(compose(twin.by, affineOf(part))),
          id: own.twin!,
          epoch: epochOf(mover, true),
          creation: nameIn(twin.world, native, creation),
          twin: idIn(twin.world),
        });
      return own;
    };

    // The characters take the first ids, and the last places.
    for (const { native, name } of characters) idOf(native, name);
    for (const body of bodies) {
      const { id, world, native, otherPart: twin, scale, rotation, position } = body;
      const parts = world !== native || twin ? partsOf(body, reached, time) : [];
      const [own] = parts.map((part) => show(body, part));
      const rest = (): Transform['position'] =>
        familiesOf(reached.get(native)?.placed ?? []).get(id)?.[0].toWorld.origin;
      driven
        .get(native)
        ?.push(
          world === native
            ? { id, epoch: epochOf(body), scale, rotation, position, twin: own?.twin }
            : { id, ...AWAY, position: rest() },
        );
    }
    return { driven, figures: characters.map((each) => show(each, figureOf(each, reached))) };
  }

  private idOf(key: string, isTaken: (id: number) => boolean): number {
    while (!this.ids.has(key) || isTaken(this.ids.get(key)!)) this.ids.set(key, this.next--);
    return this.ids.get(key)!;
  }
}

function figureOf(character: CharacterPose, reached: Reached): Part {
  const { name, native, traits, shown, facing, gait, gaitTime } = character;
  const creation = traits.figure ?? DEFAULT_FIGURE;
  const clip = clipFor(
    gait,
    reached.get(native)?.host.staged.document.creations[creation]?.clips ?? {},
  );
  return {
    name,
    creation,
    scale: traits.figure === undefined ? traits.height / DEFAULT_HEIGHT : 1,
    rotation: [0, facing, 0],
    position: shown,
    clip: clip === undefined ? clip : { name: clip, time: gaitTime },
  };
}

/** The body comes first. */
function partsOf(body: BodyPose, reached: Reached, time: number): Part[] {
  const world = reached.get(body.native);
  const family = (world && familiesOf(world.placed).get(body.id)) ?? [];
  const { id: own, epoch, scale, rotation, position } = body;
  const driven = [{ id: own, epoch, scale, rotation, position }];
  const posed =
    family.length > 1
      ? new Motion(motionPlanOf(world!.document, family)).at(time, { driven })
      : undefined;
  return family.map(({ id, entry: { creation, color, motion } }) => ({
    ...(id === own ? { scale, rotation, position } : transformOf(posed!.get(id)!.frame)),
    name: id,
    creation,
    color,
    clip:
      motion?.clip === undefined
        ? undefined
        : { name: motion.clip, time: playedTime(motion, time) },
  }));
}
