/**
 * Finds what a character's foot rests on. It asks for the nearest surface and corrects the foot's
 * height, which on even ground takes one query. Only beside something steep does it cast rays.
 */
import { along, DOWN, normalized, subtract, type Vector } from '../../geometry/vector';
import { Body } from '../bodies/body';
import { level, levelLength } from '../directions';
import { isScenery, type Owner, type Touch } from '../scenery/touch';
import type { Vicinity } from '../scenery/vicinity';
import type { Character } from './character';

/** In metres: a surface this near is touched. */
export const SKIN = 0.004;

/** In metres: a smaller correction is not checked by another query. */
const SETTLED = 0.012;
const MOST_CORRECTIONS = 4;

/** In radii: how far beyond itself the foot feels. Ground that is farther down takes a ray. */
const FEELER = 0.4;

/** A normal that points farther down is a ceiling's, and not the lip of a step. */
const OVERHANG = -0.9;

/** Heights of the feet, between which it looks for ground. */
export interface Range {
  readonly lowest: number;
  readonly highest: number;
}

export interface Footing {
  readonly ground: Touch | undefined;
  /** Of the feet. */
  readonly height: number;
  /** What the foot touches there and cannot climb. */
  readonly walls: readonly Touch[];
}

interface Rest {
  readonly ground: Touch;
  readonly height: number;
}

/** A light body is pushed away, where a heavy one is stepped on. */
export function bears(owner: Owner, { traits }: Character): boolean {
  if (!(owner instanceof Body)) return isScenery(owner);
  return !owner.shape.rolls && owner.shape.mass >= traits.mass / 4;
}

export class Foot {
  private readonly radius: number;
  private readonly flatness: number;

  constructor(
    private readonly character: Character,
    private readonly vicinity: Vicinity,
  ) {
    this.radius = character.build.foot;
    this.flatness = character.build.flatness;
  }

  find(range: Range): Footing {
    const { radius } = this;
    const { position } = this.character;
    let height = position[1];
    let ground: Touch | undefined;
    let walls: Touch[] = [];
    for (let i = 0; i < MOST_CORRECTIONS; i++) {
      const centre: Vector = [position[0], height + radius, position[2]];
      const drop = Math.max(height - range.lowest, 0);
      const reach = radius + Math.min(drop, FEELER * radius) + SKIN;
      const touches = this.vicinity.touches(centre, reach, this.character.clearings[0]);
      let best: Rest | undefined;
      walls = [];
      for (const touch of touches) {
        const gap = touch.distance - radius;
        if (best && gap > best.height - height + SETTLED && gap > SKIN) break;
        const rest = this.restOn(touch, centre, range);
        if (!rest && gap < SKIN) walls.push(touch);
        if (rest && (!best || rest.height > best.height)) best = rest;
      }
      // A steep face can hide the ground, since each solid names only its nearest point.
      if (!best && !ground && (touches.length > 0 || drop > FEELER * radius))
        best = this.restBelow(centre, range);
      if (!best) break;
      const correction = Math.abs(best.height - height);
      ({ height, ground } = best);
      if (correction < SETTLED) break;
      walls = [];
    }
    return { ground, height, walls };
  }

  private restOn(touch: Touch, centre: Vector, range: Range): Rest | undefined {
    const { radius } = this;
    const { distance, position, normal, owner } = touch;
    if (normal[1] >= this.flatness) {
      const height = centre[1] - radius + (radius - distance) / normal[1];
      return this.within(range, touch, height);
    }
    const aside = levelLength(subtract(centre, position));
    if (distance < 0 || aside >= radius + SKIN || normal[1] < OVERHANG) return undefined;
    if (position[1] > range.highest + SKIN || !bears(owner, this.character)) return undefined;
    const top = this.topBehind(touch, range);
    if (top === undefined) return undefined;
    const edge = normal[1] < 0.05 ? top : position[1];
    const above = Math.sqrt(Math.max(radius * radius - aside * aside, 0));
    return this.within(range, touch, edge + above - radius);
  }

  /** The height of the ledge whose edge or face this is, if it is low and flat enough to step on. */
  private topBehind({ position, normal }: Touch, { highest }: Range): number | undefined {
    const [x, y, z] = along(position, normalized(level(normal)), -this.radius / 2);
    const from = Math.min(highest + SKIN, y + this.character.build.step + SKIN);
    const hit = this.vicinity.cast([x, from, z], 0, DOWN, from - y + this.radius / 2);
    if (hit)
      return hit.distance > 0 && hit.normal[1] >= this.flatness ? hit.position[1] : undefined;
    // It is thinner than that, as a sill or a rail is.
    const rim = along([position[0], from, position[2]], normalized(level(normal)), -SKIN);
    const top = this.vicinity.cast(rim, 0, DOWN, from - y + SKIN);
    return top && top.distance > 0 ? top.position[1] : undefined;
  }

  private restBelow(centre: Vector, range: Range): Rest | undefined {
    const { radius, flatness } = this;
    const depth = centre[1] - range.lowest + radius / flatness - radius;
    const hit = this.vicinity.cast(centre, 0, DOWN, depth);
    if (!hit || hit.distance === 0 || hit.normal[1] < flatness) return undefined;
    const { position, normal, owner } = hit;
    const height = position[1] + (radius / normal[1] - radius);
    return this.within(range, { distance: radius, position, normal, owner }, height);
  }

  private within({ lowest, highest }: Range, ground: Touch, height: number): Rest | undefined {
    return height >= lowest - SKIN && height <= highest + this.radius
      ? { ground, height }
      : undefined;
  }
}
