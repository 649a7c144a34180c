/** What is drawn for characters. The default figure is lent to the views, and never enters the document. */
import { readWorld } from '../../shared/document/read';
import type { World } from '../../shared/document/schema';
import type { Driven } from '../../shared/protocol/poses';
import type { CharacterPose } from '../../shared/sim/snapshot';
import { readText } from '../files';
import type { OpenWorld } from '../open-world';
import { FIGURE_WORLD } from '../paths';

const DEFAULT_FIGURE = 'kiln:figure';
const DEFAULT_HEIGHT = 1.8;

/** Figures take their ids from here downward. */
const LAST_ID = 0xfffffffe;

/** A figure that lacks a gait's clip plays this one's. */
const STAND_INS: Partial<Record<string, string>> = {
  run: 'walk',
  walk: 'idle',
  slide: 'fall',
  fall: 'jump',
  jump: 'idle',
};

let wardrobe: Promise<World> | undefined;

export class Figures {
  private last: { world: OpenWorld; staged: OpenWorld } | undefined;

  private constructor(
    private readonly lent: World,
    private readonly hasPlayer: boolean,
  ) {}

  static async load(hasPlayer: boolean): Promise<Figures> {
    wardrobe ??= readText(FIGURE_WORLD).then((text) => readWorld(FIGURE_WORLD, text));
    return new Figures(await wardrobe, hasPlayer);
  }

  creationsIn({ play, characters = {} }: World): string[] {
    const all = [...(this.hasPlayer ? [play?.player] : []), ...Object.values(characters)];
    return [...new Set(all.map((traits) => traits?.figure ?? DEFAULT_FIGURE))];
  }

  /** With the default figure and its materials, if it is needed. The world's own of those names win. */
  staged(world: OpenWorld): OpenWorld {
    const { last } = this;
    if (last?.world === world) return last.staged;
    if (!this.creationsIn(world.document).includes(DEFAULT_FIGURE)) return world;
    const joined = <Key extends 'creations' | 'materials'>(key: Key): World[Key] =>
      last && last.world.document[key] === world.document[key]
        ? last.staged.document[key]
        : { ...world.document[key], ...this.lent[key], ...world.document[key] };
    const document = {
      ...world.document,
      creations: joined('creations'),
      materials: joined('materials'),
    };
    this.last = { world, staged: { ...world, document } };
    return this.last.staged;
  }
}

function clipFor(gait: string | undefined, clips: object): string | undefined {
  return gait === undefined || Object.hasOwn(clips, gait) ? gait : clipFor(STAND_INS[gait], clips);
}

/** Parallel to the characters. */
export function figuresOf(
  characters: readonly CharacterPose[],
  { creations }: World,
  isTaken: (id: number) => boolean,
): Driven[] {
  let next = LAST_ID;
  return characters.map(({ traits, shown, facing, gait, gaitTime, epoch }) => {
    while (isTaken(next)) next--;
    const creation = traits.figure ?? DEFAULT_FIGURE;
    const name = clipFor(gait, creations[creation]?.clips ?? {});
    return {
      id: next--,
      creation,
      epoch,
      scale: traits.figure === undefined ? traits.height / DEFAULT_HEIGHT : 1,
      rotation: [0, facing, 0],
      position: shown,
      clip: name === undefined ? name : { name, time: gaitTime },
    };
  });
}
