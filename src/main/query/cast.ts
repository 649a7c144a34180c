/** Casts rays at the fields of a world's placements. */
import type { KeyPath } from '../../shared/document/fault';
import { directionWithin } from '../../shared/document/frames';
import { valueAt } from '../../shared/document/json';
import type { Placed } from '../../shared/document/placements';
import type { Creation } from '../../shared/document/schema';
import { mapDirection, normalTransform } from '../../shared/geometry/affine';
import { type Box, grown, mapBox } from '../../shared/geometry/box';
import { pointAlong, type Ray, type Span, spanWithin } from '../../shared/geometry/ray';
import { dot, magnitude, normalized, scaled, subtract } from '../../shared/geometry/vector';
import { applyOps, type Op } from '../../shared/protocol/edits';
import type { Section } from '../../shared/protocol/messages';
import type { CastScope, FieldHit } from '../../shared/protocol/queries';
import type { OpenWorld } from '../open-world';
import { type QueriedSolid, solidsOf } from './solids';

interface Candidate extends QueriedSolid {
  readonly placed: Placed;
  /** In the world. */
  readonly box: Box;
}

const candidates = new WeakMap<Placed, { solids: unknown; list: Candidate[] }>();

/** An edit leaves most placements and fields the same objects, and so their boxes are kept. */
function candidatesOf(placed: Placed, solids: readonly QueriedSolid[]): Candidate[] {
  if (candidates.get(placed)?.solids !== solids) {
    const list = solids.map((solid) => {
      const box = mapBox(placed.toWorld, grown(solid.bounds, solid.field.cell));
      return { ...solid, placed, box };
    });
    candidates.set(placed, { solids, list });
  }
  return candidates.get(placed)!.list;
}

function withHidden(creation: Creation, paths: readonly KeyPath[]): Creation {
  const ops = paths
    .filter((path) => valueAt(creation, path) !== undefined)
    .map((path): Op => ({ op: 'set', path: [...path, 'hidden'], value: true }));
  return ops.length > 0 ? applyOps(creation, ops) : creation;
}

/** The part of a ray that a section leaves. */
function keptSpan(ray: Ray, section: Section | null | undefined): Span {
  const near = ray.near ?? 0;
  if (!section) return [near, Infinity];
  const slope = dot(ray.direction, section.normal);
  const ahead = dot(subtract(section.point, ray.origin), section.normal);
  if (slope === 0) return [near, ahead < 0 ? near : Infinity];
  return slope < 0 ? [Math.max(near, ahead / slope), Infinity] : [near, ahead / slope];
}

/** One version of a world within one scope, made ready for many rays. */
export class Caster {
  private readonly candidates: readonly Candidate[];
  /** For each candidate, the centre and the squared radius of a ball around it. */
  private readonly balls: Float64Array;

  /** The scope's `without` must list children too. */
  constructor(
    { document, placed }: OpenWorld,
    private readonly scope: CastScope,
  ) {
    const { isolated = [], hiddenGroups = [], without } = scope;
    const [only, others] = [new Set(isolated), new Set(without?.placements)];
    const solids = new Map<string, readonly QueriedSolid[]>();
    const solidsNamed = (name: string): readonly QueriedSolid[] => {
      if (!solids.has(name)) {
        const nodes = without?.nodes.filter(({ creation }) => creation === name) ?? [];
        const paths = nodes.map(({ path }) => path);
        solids.set(name, solidsOf(withHidden(document.creations[name], paths)));
      }
      return solids.get(name)!;
    };
    this.candidates = placed.flatMap((each) => {
      const { id, entry } = each;
      if (others.has(id) || (only.size > 0 && !only.has(id))) return [];
      if (hiddenGroups.includes(entry.creation)) return [];
      return candidatesOf(each, solidsNamed(entry.creation));
    });
    this.balls = new Float64Array(4 * this.candidates.length);
    this.candidates.forEach(({ box: { min, max } }, i) => {
      for (let axis = 0; axis < 3; axis++) {
        this.balls[4 * i + axis] = (min[axis] + max[axis]) / 2;
        this.balls[4 * i + 3] += (max[axis] - min[axis]) ** 2 / 4;
      }
    });
  }

  cast(ray: Ray): FieldHit | null {
    const kept = keptSpan(ray, this.scope.section);
    const reached: [Candidate, Span][] = [];
    for (const candidate of this.beside(ray)) {
      const span = spanWithin(ray, candidate.box, kept);
      if (span) reached.push([candidate, span]);
    }
    let nearest: FieldHit | null = null;
    for (const [candidate, [from, to]] of reached.sort((a, b) => a[1][0] - b[1][0])) {
      const limit: number = Math.min(to, nearest?.distance ?? Infinity);
      if (from >= limit) break;
      const startsAtSection = from === kept[0] && from > (ray.near ?? 0);
      nearest = this.meet(candidate, ray, [from, limit], startsAtSection) ?? nearest;
    }
    return nearest;
  }

  /** Those whose ball the ray's line passes through. It runs over every placement, so it makes no objects. */
  private beside({ origin, direction }: Ray): Candidate[] {
    const { balls, candidates } = this;
    const [[ox, oy, oz], [dx, dy, dz]] = [origin, normalized(direction)];
    return candidates.filter((_, i) => {
      const x = balls[4 * i] - ox;
      const y = balls[4 * i + 1] - oy;
      const z = balls[4 * i + 2] - oz;
      return (
        (y * dz - z * dy) ** 2 + (z * dx - x * dz) ** 2 + (x * dy - y * dx) ** 2 <= balls[4 * i + 3]
      );
    });
  }

  private meet(
    { placed: { id, entry, toWorld }, field, pathOf }: Candidate,
    ray: Ray,
    span: Span,
    startsAtSection: boolean,
  ): FieldHit | undefined {
    const local = {
      origin: directionWithin(toWorld, subtract(ray.origin, toWorld.origin)),
      direction: directionWithin(toWorld, ray.direction),
    };
    const isCap = startsAtSection && field.contains(pointAlong(local, span[0]));
    const crossing = isCap ? undefined : field.enter(local, span);
    if (!isCap && !crossing) return undefined;
    const normal = crossing
      ? mapDirection(normalTransform(toWorld), crossing.gradient)
      : this.scope.section!.normal;
    const distance = crossing?.t ?? span[0];
    return {
      id,
      creation: entry.creation,
      node: crossing?.node ? pathOf(crossing.node) : null,
      material: crossing?.material ?? null,
      position: pointAlong(ray, distance),
      normal: normalized(magnitude(normal) > 0 ? normal : scaled(ray.direction, -1)),
      distance,
    };
  }
}
