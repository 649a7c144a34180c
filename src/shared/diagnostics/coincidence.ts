/** Faces of two placements that lie in one place and face one way, so that neither is surely in front. */
import { grown, overlap } from '../geometry/box';
import { add, cross, dot, normalized, scaled, type Vector } from '../geometry/vector';
import type { MeshHit, PlacedSolid } from '../mesh/trace/placed-solid';
import type { Work } from '../work';
import type { Spot } from './field-gauge';
import { spotsOnMesh } from './mesh-spots';
import type { Observation } from './observation';
import type { Subject, SubjectSolid } from './subject';

const WITNESSES = 1024;

/** The gap within which faces coincide: in metres, and at most this share of the finer half diagonal. */
const [WIDEST_GAP, GAP_SHARE] = [0.00025, 1 / 50];

/** Of a coordinate: the step of a float32 there, in which a view holds positions. */
const FLOAT_STEP = 2 ** -23;

/** The cosine of 8°. */
const ALIKE = 0.99;

/** As a share of the finer half diagonal: the radius of the patch that must be shared. */
const PATCH = 1 / 4;

export interface Coincidences {
  /** Witnesses that coincide with nothing. */
  readonly apart: number;
  /** Whether exposed or not, each with the two solids that it lies on. */
  readonly found: readonly {
    readonly observation: Observation;
    readonly solids: readonly SubjectSolid[];
  }[];
}

/** Two faces that only meet along an edge share no patch. */
function sharesPatch(
  { position, normal }: Spot,
  own: PlacedSolid,
  radius: number,
  meet: (spot: Spot) => MeshHit | undefined,
): boolean {
  const across = normalized(cross(normal, Math.abs(normal[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]));
  return [across, cross(normal, across)].every((way: Vector) =>
    [radius, -radius].every((step) => {
      const beside = own.nearest(add(position, scaled(way, step)), 2 * radius);
      return beside !== undefined && meet(beside) !== undefined;
    }),
  );
}

export function* coincidencesOf(first: Subject, second: Subject): Work<Coincidences> {
  const found: Coincidences['found'][number][] = [];
  let apart = 0;
  for (const a of first.solids) {
    for (const b of second.solids) {
      if (!a.mesh || !b.mesh) continue;
      const [finer, coarser] = b.budget < a.budget ? [b.mesh, a.mesh] : [a.mesh, b.mesh];
      const { halfDiagonal, bounds } = finer;
      const farthest = Math.max(...[...bounds.min, ...bounds.max].map(Math.abs));
      const budget = Math.min(WIDEST_GAP, GAP_SHARE * halfDiagonal) + FLOAT_STEP * farthest;
      const region = overlap(grown(bounds, budget), grown(coarser.bounds, budget));
      if (!region) continue;
      const meet = ({ position, normal }: Spot): MeshHit | undefined => {
        const hit = coarser.nearest(position, budget);
        return hit && dot(hit.normal, normal) > ALIKE ? hit : undefined;
      };
      const { spots, spacing } = yield* spotsOnMesh(finer, region, WITNESSES);
      for (const spot of spots) {
        const hit = meet(spot);
        if (hit && sharesPatch(spot, finer, PATCH * halfDiagonal, meet)) {
          const witness = {
            ...spot,
            verdict: 'red',
            nearest: hit.position,
            gap: hit.distance,
            budget,
          } as const;
          const about = {
            kind: 'coincident',
            spacing,
            solid: a.group,
            slot: a.slot,
            other: second.placed.id,
          } as const;
          found.push({ observation: { ...witness, ...about }, solids: [a, b] });
        } else apart++;
        yield;
      }
    }
  }
  return { apart, found };
}
