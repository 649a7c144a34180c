/**
 * The spheres by which a character feels its way. Its foot is narrower than its trunk, so that walls
 * keep clear of it, and the nearest thing to it is nearly always the ground.
 */
import type { Traits } from '../../document/play/character';
import { cos } from '../../geometry/portable';
import { RADIANS } from '../../geometry/vector';

export interface Link {
  /** Of its centre, above the feet. */
  readonly height: number;
  readonly radius: number;
}

export interface Build {
  readonly height: number;
  readonly radius: number;
  /** The radius of the lowest sphere. */
  readonly foot: number;
  /** The others, upward. */
  readonly links: readonly Link[];
  /** The lowest of the trunk's centres. The trunk passes over a step. */
  readonly hip: number;
  readonly step: number;
  /** The least upward part of a normal on which it stands. */
  readonly flatness: number;
}

/** In radii, between centres. */
const SPACING = 1.4;
const MOST_LINKS = 16;

/** Up to `to`, and without `from`. */
function linksBetween(from: number, to: number, radius: number): Link[] {
  const count = Math.min(Math.ceil((to - from) / (SPACING * radius)), MOST_LINKS);
  return Array.from({ length: count }, (_, i) => ({
    height: from + ((to - from) * (i + 1)) / count,
    radius,
  }));
}

export function buildOf({ radius, slope, ...traits }: Traits): Build {
  const height = Math.max(traits.height, 2 * radius);
  const foot = (2 * radius) / 3;
  const step = Math.min(traits.step, height / 2);
  const hip = Math.min(step + radius, height - radius);
  // The legs are thinner still, so that the foot meets a step before they do.
  const legs = linksBetween(foot, hip, 0.9 * foot).slice(0, -1);
  const trunk = [{ height: hip, radius }, ...linksBetween(hip, height - radius, radius)];
  const links = [...legs, ...trunk];
  return { height, radius, foot, links, hip, step, flatness: cos(slope * RADIANS) - 1e-4 };
}
