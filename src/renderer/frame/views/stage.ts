/** What all pictures of one view have in common: its worlds, its time, and who plays in them. */
import type { Camera } from '../../../shared/document/views/camera';
import {
  type Affine,
  compose,
  IDENTITY,
  inverse,
  rigidPartOf,
} from '../../../shared/geometry/affine';
import type { Pose } from '../../../shared/geometry/pose';
import { subtract } from '../../../shared/geometry/vector';
import type { ViewState } from '../../../shared/protocol/messages';
import type { Clock } from '../../../shared/protocol/views';
import { type Following, poseOfCamera } from '../../../shared/views/camera-motion';
import { exitOf, HOME, passageBetween, reflectionIn, uprightIn } from '../../../shared/views/faces';
import type { Opening } from '../../../shared/document/views/faces';
import type { Placed } from '../faces/placed';
import type { Kit } from '../kit';
import type { ShownWorld } from './world';

/** A player's camera, once it has been taken through any portal. */
export interface Shot {
  readonly pose: Pose;
  readonly world: string;
  /** Another one is a cut. */
  readonly take: string;
}

/** What play, or a preview, says of the moment that is shown. */
export interface Cast {
  /** In seconds. */
  readonly time?: number;
  /** Whether it shows one whole tick, whose picture must owe nothing to the wall clock. */
  readonly isExact?: boolean;
  readonly shots: readonly (Shot | undefined)[];
  /** As `Poses` has them. */
  readonly figures?: Readonly<Record<string, number>>;
}

/** Where an opening leads. */
export interface Passage {
  readonly world: ShownWorld;
  /** From behind the opening to in front of the exit. */
  readonly by: Affine;
  readonly exit: Affine;
}

/** In metres above a character's feet: what a camera that follows it has its target on. */
const CHEST = 1;

/** In seconds. Were a slow frame counted in full, more would be due in the next, which would be slower still. */
const LONGEST_RATED = 1 / 50;

export class Stage {
  /** By key. */
  readonly worlds = new Map<string, ShownWorld>();
  cast: Cast = { shots: [] };
  /** The seconds that the frames have taken so far. */
  now = 0;
  /** The same, as rates count them. */
  ratedAt = 0;

  private clock: Clock | undefined;
  private elapsed = 0;

  constructor(readonly kit: Kit) {}

  get home(): ShownWorld {
    return this.worlds.get(HOME)!;
  }

  /** Of what the worlds show, in seconds. */
  timeOf({ clock }: ViewState): number {
    if (clock !== this.clock) [this.clock, this.elapsed] = [clock, 0];
    return this.cast.time ?? clock.from + this.elapsed;
  }

  /** Whether the next frame has a later time with nothing else having changed. */
  runs({ clock }: ViewState): boolean {
    return clock.runs && this.cast.time === undefined;
  }

  advance(state: ViewState, seconds: number): void {
    this.timeOf(state);
    this.now += seconds;
    this.ratedAt += Math.min(seconds, LONGEST_RATED);
    if (this.runs(state)) this.elapsed += seconds;
  }

  /** @param file As `from` names it. Without it, that world itself. */
  worldNamed(from: ShownWorld, file: string | undefined): ShownWorld | undefined {
    const { links } = from.views;
    if (!file) return from;
    return Object.hasOwn(links, file) ? this.worlds.get(links[file]) : undefined;
  }

  passageOf(from: ShownWorld, opening: Placed<Opening>, state: ViewState): Passage | undefined {
    const { entry, frame } = opening;
    if (entry.type === 'mirror') return { world: from, by: reflectionIn(frame), exit: frame };
    const world = this.worldNamed(from, entry.world);
    const way = world && exitOf(entry, world.views);
    const outer = way && world.content.look.riders.frameOf(way, stateIn(world, state));
    if (!outer) return undefined;
    const exit = uprightIn(outer, way.own);
    return { world, by: passageBetween(frame, exit), exit };
  }

  cameraNamed({ views: { cameras = {} } }: ShownWorld, name = ''): Camera | undefined {
    return Object.hasOwn(cameras, name) ? cameras[name] : undefined;
  }

  poseOf(world: ShownWorld, camera: Camera, state: ViewState): Pose {
    return poseOfCamera(camera, this.timeOf(state), (move) => this.shiftOf(world, move, camera));
  }

  private shiftOf({ content }: ShownWorld, move: Following, camera: Camera): Affine | undefined {
    const { figures = {} } = this.cast;
    const id = Object.hasOwn(figures, move.character ?? '') ? figures[move.character!] : undefined;
    const figure = id === undefined ? undefined : content.posing.posed.get(id);
    if (!figure) return content.look.riders.shiftOf({ parent: move.placement });
    const rest = { ...IDENTITY, origin: subtract(camera.target, [0, CHEST, 0]) };
    return compose(rigidPartOf(figure.frame), inverse(rest));
  }
}

const NONE: readonly never[] = [];

/** What is hidden, cut or selected in the open world says nothing of another. */
export function stateIn({ key }: ShownWorld, state: ViewState): ViewState {
  if (key === HOME) return state;
  const unmarked = { isolated: NONE, hiddenGroups: NONE, selected: NONE, hovered: null };
  return { ...state, ...unmarked, section: null, camera: null, overlay: null, grid: false };
}
