/** Witnesses with what they are about, and their counts. */
import { type Affine, mapDirection, mapPoint, normalTransform } from '../geometry/affine';
import { add, normalized, scaled, type Vector } from '../geometry/vector';
import {
  type Comparison,
  COMPARISONS,
  type SceneFindingKind,
  type Tally,
  type Witness,
} from '../protocol/diagnostics';
import type { Spot } from './field-gauge';

export interface Observation extends Witness {
  /** What it would be found to be, if it were red. */
  readonly kind: SceneFindingKind;
  /** From its neighbours, in metres. */
  readonly spacing: number;
  /** The motion slot that it rides. */
  readonly slot: string | undefined;
  readonly solid?: string;
  /** The collider that it lies on, or the nearest one. */
  readonly collider?: number;
  /** The placement that it coincides with. */
  readonly other?: number;
}

export function lifted({ position, normal }: Spot, height: number): Vector {
  return add(position, scaled(normal, height));
}

export function witnessOf({ verdict, position, normal, nearest, gap, budget }: Witness): Witness {
  return { verdict, position, normal, nearest, gap, budget };
}

/** Without a motion, it stays. */
export function carried<T extends Spot & { readonly nearest?: Vector | null }>(
  spot: T,
  motion: Affine | undefined,
): T {
  if (!motion) return spot;
  return {
    ...spot,
    position: mapPoint(motion, spot.position),
    normal: normalized(mapDirection(normalTransform(motion), spot.normal)),
    ...(spot.nearest && { nearest: mapPoint(motion, spot.nearest) }),
  };
}

/** Counts every witness, and keeps those that are not clean. */
export class Ledger {
  readonly tallies = Object.fromEntries(
    COMPARISONS.map((name) => [name, { red: 0, clean: 0, unknown: 0, enclosed: 0 }]),
  ) as Record<Comparison, Tally>;
  readonly noted: Observation[] = [];

  /** Without an observation, the witness is enclosed. */
  enter(comparison: Comparison, observation: Observation | undefined): void {
    this.tallies[comparison][observation?.verdict ?? 'enclosed']++;
    if (observation && observation.verdict !== 'clean') this.noted.push(observation);
  }

  /** Takes over some of another's counts. */
  add({ tallies }: Ledger, outcomes: readonly (keyof Tally)[]): void {
    for (const name of COMPARISONS)
      for (const outcome of outcomes) this.tallies[name][outcome] += tallies[name][outcome];
  }
}
