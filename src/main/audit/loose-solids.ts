/** A bake group is audited alone, and so cannot tell that it floats clear of the rest. */
import { isUnbaked } from '../../shared/document/bake-groups';
import { centreOf } from '../../shared/geometry/box';
import { ORIGIN } from '../../shared/geometry/vector';
import { type SolidAudit, surfaceOf } from '../../shared/mesh/audit/audit';
import { loosePieces } from '../../shared/mesh/audit/contacts';
import { joinUnbaked } from '../../shared/mesh/unbaked/join';
import type { Part } from '../bake/parts';

/** In cells. */
const CONTACT = 0.05;

/** The audits of one creation's parts, with each part that is loose as one more island. */
export function withLooseSolids(
  parts: readonly Part[],
  audits: readonly SolidAudit[],
): readonly SolidAudit[] {
  if (parts.length === 1) return audits;
  const loose = loosePieces(
    parts.map(({ bake }, i) => ({
      surface: surfaceOf(bake.chunks, isUnbaked(bake.creation) ? joinUnbaked : undefined),
      bounds: bake.bounds!,
      volume: audits[i].volume,
      slack: CONTACT * audits[i].cell,
    })),
  );
  return audits.map((audit, i) => {
    if (!loose.includes(i)) return audit;
    const bounds = parts[i].bake.bounds!;
    const whole = { position: centreOf(bounds), bounds, outward: ORIGIN, source: 1 };
    const { count, placeCount, places } = audit.faults.island;
    const island = {
      count: count + 1,
      placeCount: placeCount + 1,
      places: [{ ...whole, count: 1, measure: Math.abs(audit.volume) }, ...places],
    };
    return { ...audit, faults: { ...audit.faults, island } };
  });
}
