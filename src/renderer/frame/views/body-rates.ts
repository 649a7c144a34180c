/** Holds small and far bodies where they were between their beats. Their shadows then need no drawing either. */
import { sizeOf } from '../../../shared/geometry/box';
import { distanceOf, spreadOf } from '../../../shared/geometry/pose';
import { magnitude, subtract } from '../../../shared/geometry/vector';
import type { Posed } from '../../../shared/motion/motion';
import type { RatedItem, Tier } from '../../../shared/protocol/views';
import type { Content } from '../content';
import type { Sight } from '../faces/sightlines';
import type { PosedById } from '../motion/changes';
import { Beat, tierOfBody } from './rates';

/** A camera that sees the world, with its picture's height as a share of the whole view's. */
export type Eye = Pick<Sight, 'pose' | 'height'>;

export class BodyRates {
  /** As of the last frame. */
  eyes: readonly Eye[] = [];

  /** All of a tier go together, so that the frames between have nothing to do for them. */
  private readonly beats = new Map<Tier, Beat>([
    [30, new Beat()],
    [15, new Beat()],
  ]);

  constructor(private readonly content: Pick<Content, 'geometries' | 'posing'>) {}

  get items(): (RatedItem & { readonly id: number })[] {
    return [...this.content.posing.posed.values()].map((posed) => {
      const [{ id, creation }, size] = [posed, this.sizeOf(posed)];
      return { kind: 'body', id, name: `${id} (${creation})`, size, tier: tierOfBody(size) };
    });
  }

  /** @param now In seconds. */
  held(posed: PosedById, now: number): PosedById {
    const waiting = [...this.beats].filter(([tier, beat]) => !beat.isDue(tier, now));
    for (const [tier, beat] of this.beats) beat.note(tier, now);
    if (waiting.length === 0) return posed;
    const held = new Map(posed);
    for (const [id, each] of posed) {
      const [before, own] = [this.content.posing.posed.get(id), tierOfBody(this.sizeOf(each))];
      const isSame = before?.epoch === each.epoch && before.creation === each.creation;
      if (isSame && waiting.some(([tier]) => tier === own)) held.set(id, before);
    }
    return held;
  }

  private sizeOf({ creation, frame }: Posed): number {
    const bounds = this.content.geometries.meshOf(creation)?.bounds;
    const scale = Math.max(magnitude(frame.x), magnitude(frame.y), magnitude(frame.z));
    const across = bounds ? scale * magnitude(sizeOf(bounds)) : 0;
    return this.eyes.reduce((largest, { pose, height }) => {
      const away = pose.ortho ? distanceOf(pose) : magnitude(subtract(frame.origin, pose.position));
      return Math.max(largest, (across * height) / (2 * spreadOf(pose) * Math.max(away, 1e-6)));
    }, 0);
  }
}
