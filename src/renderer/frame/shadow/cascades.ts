/**
 * A sun's maps. Their texels lie on a lattice that is fixed in the world, with sides from a short
 * ladder, so a map that is drawn elsewhere gives the same shadows. Each covers more than its slice,
 * and is kept until the slice leaves it.
 */
import { type Box, grown, sizeOf } from '../../../shared/geometry/box';
import { clamp, magnitude, perAxis, subtract, type Vector } from '../../../shared/geometry/vector';
import type { Aim, Layer } from './map';
import type { Preset } from './presets';
import { type Sight, type Slice, slicesOf, slicingOf } from './slices';
import { SunSpace } from './sun-space';

/** A map is at least this much wider than its slice. */
const SLACK = 1.15;

/** Steps of the ladder in which a texel's side doubles. */
const RUNGS = 4;

/** A texel's side is kept while it is within this ratio of the one that would be chosen afresh. */
const BAND = 1.3;

/** A cascade is left out unless the next one's texels are this many times its own, and this share of a pixel. */
const WORTHWHILE = { ratio: 1.4, pixels: 0.5 };

/** The share of a layer's side that a penumbra may reach beyond a slice. A wider sun gets more. */
const BORDER = { least: 1 / 32, most: 1 / 6, perDegree: 1 / 48 };

/** Relative to a distance: a few steps of a float32. */
const ROUNDING = 3e-7;

/** In metres. A cascade that holds the whole world does not end. */
const ENDLESS = 1e30;

interface Cascade extends Layer {
  readonly texel: number;
  /** In the sun's space: the points that may be looked up in it. */
  readonly serves: Box;
}

interface Wish extends Slice {
  readonly texel: number;
  /** The finest at which it would still fit. */
  readonly leastTexel: number;
  readonly isWhole: boolean;
}

function holds(outer: Box, inner: Box): boolean {
  return outer.min.every((low, i) => low <= inner.min[i] && inner.max[i] <= outer.max[i]);
}

export class Cascades {
  private readonly space: SunSpace;
  private readonly border: number;
  /** Texels across what a map serves. */
  private readonly usable: number;
  private held: readonly Cascade[] = [];

  /** @param size Across the sun's disc, in degrees. */
  constructor(
    direction: Vector,
    private readonly size: number,
    private readonly preset: Preset,
  ) {
    this.space = new SunSpace(direction);
    this.border = Math.ceil(
      clamp(BORDER.perDegree * size, BORDER.least, BORDER.most) * preset.side,
    );
    this.usable = preset.side - 2 * this.border - 2;
  }

  /** @param renews The maps then owe nothing to earlier frames. */
  aim(sight: Sight, bounds: Box, distance: number | undefined, renews: boolean): Aim {
    const { anchor, wishes } = this.wishesOf(sight, bounds, distance);
    const cascades = (this.held = wishes.map((wish) => this.cascadeFor(wish, bounds, renews)));
    const eye = sight.pose.position;
    const ending = wishes.filter(({ isWhole }) => !isWhole || distance !== undefined);
    const limit = (key: 'blend' | 'end', endless: number): number[] =>
      [0, 1, 2, 3].map((i) => ending[i]?.[key] ?? endless);
    return {
      places: cascades.map((layer, i) => ({
        name: i < cascades.length - 1 ? `near-${i + 1}` : '',
        map: layer.maps[0],
        layer,
        end: ending[i]?.end,
      })),
      values: {
        source: this.space.axes[2],
        anchor: subtract(anchor, eye),
        range: 0,
        blends: limit('blend', ENDLESS / 2),
        ends: limit('end', ENDLESS),
        edge: 0,
        top: bounds.max[1] - eye[1],
      },
    };
  }

  private wishesOf(
    sight: Sight,
    bounds: Box,
    distance: number | undefined,
  ): { anchor: Vector; wishes: Wish[] } {
    const slicing = slicingOf(sight, bounds, this.preset.cascades, distance);
    const [wide, tall] = sizeOf(this.space.around(bounds));
    const world = Math.max(wide, tall, 1e-6);
    const wishOf = (slice: Slice): Wish => {
      const isWhole = world <= 2 * SLACK * slice.radius;
      const wanted = (isWhole ? world : 2 * SLACK * slice.radius) / this.usable;
      const texel = 2 ** (Math.ceil(RUNGS * Math.log2(wanted)) / RUNGS);
      return { ...slice, isWhole, texel, leastTexel: isWhole ? wanted : wanted / Math.sqrt(SLACK) };
    };
    for (let { ends } = slicing; ;) {
      const wishes = slicesOf(slicing, ends).map(wishOf);
      const idle = wishes.findIndex(
        ({ texel, pixel, isWhole }, i) =>
          i < wishes.length - 1 &&
          (isWhole ||
            wishes[i + 1].texel < Math.max(WORTHWHILE.ratio * texel, WORTHWHILE.pixels * pixel)),
      );
      if (idle < 0) return { anchor: slicing.anchor, wishes };
      ends = ends.filter((_, i) => i !== idle);
    }
  }

  private cascadeFor(wish: Wish, bounds: Box, renews: boolean): Cascade {
    const receivers = (radius: number): Box =>
      wish.isWhole ? this.space.around(bounds) : this.space.columnOver(wish.centre, radius, bounds);
    const alike = this.held.filter(
      ({ texel }) => !renews && texel < BAND * wish.texel && wish.texel < BAND * texel,
    );
    const needed = receivers(wish.radius);
    const kept = alike.find(({ serves }) => holds(serves, needed));
    if (kept) return kept;
    const { texel } = alike.find((each) => each.texel >= wish.leastTexel) ?? wish;
    const fresh = this.cascadeOver(receivers((texel * this.usable) / 2), texel, bounds);
    const drawing = JSON.stringify(fresh);
    return this.held.find((each) => JSON.stringify(each) === drawing) ?? fresh;
  }

  private cascadeOver(receivers: Box, texel: number, bounds: Box): Cascade {
    const { border, space } = this;
    const first = [0, 1].map((i) => Math.floor(receivers.min[i] / texel));
    const last = [0, 1].map((i) => Math.ceil(receivers.max[i] / texel));
    const serves = {
      min: perAxis((i) => (i < 2 ? first[i] * texel : receivers.min[2])),
      max: perAxis((i) => (i < 2 ? last[i] * texel : receivers.max[2])),
    };
    const drawn = grown(serves, border * texel);
    const map = {
      ...space.projectionOnto(drawn),
      corner: [0, 0] as const,
      width: last[0] - first[0] + 2 * border,
      height: last[1] - first[1] + 2 * border,
      texel,
      texelPerMetre: 0,
      spread: (Math.tan((this.size * Math.PI) / 360) * sizeOf(drawn)[2]) / texel,
      border,
      rounding: ROUNDING * magnitude(sizeOf(bounds)),
      bulb: 0,
    };
    return { texel, serves, maps: [map] };
  }
}
