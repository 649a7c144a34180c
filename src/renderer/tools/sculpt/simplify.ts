/** Turns a stroke's many samples into a few points that a person can edit. */
import { type Bead, splineThrough } from '../../../shared/field/parts/spline';
import { between, clamp, dot, subtract } from '../../../shared/geometry/vector';
import { distance } from '../space';

/** As a share of the thickest radius: how far the curve's surface may lie from the samples'. */
export const TOLERANCE = 0.15;

/** Each pass averages a sample with its neighbours. Together they reach about half a radius. */
const STEADYING_PASSES = 6;

/** Without the hand's tremor and the steps of pixels. The ends stay. */
export function steadied(samples: readonly Bead[]): readonly Bead[] {
  let beads = samples;
  for (let pass = 0; pass < STEADYING_PASSES; pass++) {
    beads = beads.map((bead, i, all) => {
      if (i === 0 || i === all.length - 1) return bead;
      const middle = between(all[i - 1].centre, all[i + 1].centre, 0.5);
      return { ...bead, centre: between(bead.centre, middle, 0.5) };
    });
  }
  return beads;
}

/** How far a bead's surface lies from that of a chain of them. */
export function strayOf({ centre, radius }: Bead, chain: readonly Bead[]): number {
  let least = Infinity;
  chain.forEach((to, i) => {
    const from = chain[Math.max(i - 1, 0)];
    const chord = subtract(to.centre, from.centre);
    const share = clamp(dot(subtract(centre, from.centre), chord) / (dot(chord, chord) || 1), 0, 1);
    const thickening = radius - (from.radius + (to.radius - from.radius) * share);
    const aside = distance(centre, between(from.centre, to.centre, share));
    least = Math.min(least, aside + Math.abs(thickening));
  });
  return least;
}

/**
 * Keeps the ends, and then the worst sample of each span until none strays. It measures against the
 * spline that the path will follow: a curve through the corners of a simplified polyline would bulge.
 */
export function simplified(samples: readonly Bead[]): Bead[] {
  if (samples.length < 3) return [...samples];
  const limit = TOLERANCE * samples.reduce((most, { radius }) => Math.max(most, radius), 0);
  let kept = [0, samples.length - 1];
  for (let before = 0; kept.length > before;) {
    before = kept.length;
    const curve = splineThrough(kept.map((i) => samples[i]));
    // The spline has each kept bead itself, unless that repeats the one before.
    const places = new Map(curve.map((bead, i) => [bead, i]));
    kept = kept.flatMap((to, k) => {
      if (k === 0) return to;
      const from = kept[k - 1];
      const [start, end] = [places.get(samples[from]), places.get(samples[to])];
      const span = start === undefined || end === undefined ? curve : curve.slice(start, end + 1);
      const strays = samples.slice(from + 1, to).map((sample) => strayOf(sample, span));
      const worst = strays.reduce((most, stray) => Math.max(most, stray), 0);
      return worst > limit ? [from + 1 + strays.indexOf(worst), to] : to;
    });
  }
  return kept.map((i) => samples[i]);
}
