/** An audit, as people read it. */
import { formatVolume } from '../../shared/document/measures';
import { formatLength, formatNumber, type LengthUnit } from '../../shared/document/units';
import type { Place } from '../../shared/mesh/audit/clusters';
import type { AuditReport, FaultKind, Finding, SolidReport } from '../../shared/protocol/audit';
import { counted, quoted, table } from '../../shared/wording';

/** Of each kind in each solid. The JSON has more. */
const MOST_LINES = 5;

export interface Terms {
  readonly unit: LengthUnit;
  readonly cell: number;
  /** As `SolidAudit` has it. */
  readonly reach: number;
  /** In the creation's metres. */
  readonly minWall: number;
  /** From those to the world's, for the smallest placement. */
  readonly scale: number;
}

function faultText(kind: FaultKind, { count, measure }: Place, terms: Terms): string {
  const { unit, reach, minWall, scale } = terms;
  const length = (metres: number): string => formatLength(metres, unit, 2);
  const volume = formatVolume(measure * scale ** 3, unit);
  switch (kind) {
    case 'open-edge':
      return `a hole with ${counted(count, 'open edge')}`;
    case 'non-manifold-edge':
      return `${counted(count, 'edge')} with more than two triangles`;
    case 'pinched-vertex':
      return `${counted(count, 'point')} where separate sheets touch`;
    case 'flipped':
      return `${counted(count, 'triangle')} wound the wrong way`;
    case 'folded':
      return `${counted(count, 'triangle')} folded over, facing into the solid`;
    case 'crossing':
      return `${counted(count, 'pair')} of crossing triangles`;
    case 'stray':
      return `the mesh is ${measure < reach ? '' : 'over '}${length(measure)} from the field's surface`;
    case 'missing':
      return `the field has surface ${length(measure)} from the mesh`;
    case 'thin-wall':
      return `a wall of ${length(measure * scale)}, under the ${formatLength(minWall * scale, unit, 3)} asked for`;
    case 'island':
      return `a loose island of ${volume}`;
    case 'void':
      return `a sealed void of ${volume}`;
  }
}

export function faultMessage(
  kind: FaultKind,
  place: Place,
  shape: string | null,
  terms: Terms,
): string {
  const digits = Math.max(0, Math.ceil(-Math.log10(terms.cell / 2)));
  const position = place.position.map((metres) => Number(metres.toFixed(digits))).join(', ');
  return `${faultText(kind, place, terms)}, near [${position}]${shape === null ? '' : ` on ${shape}`}`;
}

export function nameOfSolid({ creation, group }: Pick<Finding, 'creation' | 'group'>): string {
  return group === null ? quoted(creation) : `${quoted(creation)}, bake group ${quoted(group)}`;
}

function rowOf(solid: SolidReport, unit: LengthUnit): (string | number)[] {
  const { cell, triangles, shells, counts, meshToField, fieldToMesh } = solid;
  const distances = [meshToField, fieldToMesh].map((farthest) => {
    if (!farthest || cell === null) return '-';
    const { distance } = farthest;
    return `${formatLength(distance, unit, 2)} (${formatNumber(distance / cell, 2)} cells)`;
  });
  return [
    ...[nameOfSolid(solid), triangles, shells, counts['open-edge']],
    counts['non-manifold-edge'] + counts['pinched-vertex'],
    ...[counts.flipped, counts.folded, counts.crossing, ...distances],
  ];
}

export function verdictOf({ passed, errors, warnings }: AuditReport): string {
  return `${passed ? 'passed' : 'failed'}: ${counted(errors, 'error')}, ${counted(warnings, 'warning')}`;
}

export function auditText(report: AuditReport, unit: LengthUnit): string {
  const headings = [
    'creation',
    'triangles',
    'shells',
    'open',
    'non-manifold',
    'flipped',
    'folded',
    'crossing',
  ];
  const sheet = table(
    [...headings, 'mesh to field', 'field to mesh'],
    report.solids.map((solid) => rowOf(solid, unit)),
  );
  const places = new Map(report.solids.map((solid) => [nameOfSolid(solid), solid.places]));
  const shown = new Map<string, Finding[]>();
  for (const finding of report.findings) {
    const key = `${finding.kind} ${nameOfSolid(finding)}`;
    const known = shown.get(key) ?? [];
    const most = ['crossing', 'folded'].includes(finding.kind) ? 1 : MOST_LINES;
    if (known.length < most) shown.set(key, [...known, finding]);
  }
  const lines = [...shown.values()].flatMap((findings) => {
    const name = nameOfSolid(findings[0]);
    const rest = places.get(name)![findings[0].kind] - findings.length;
    return findings.map(({ severity, message }, i) => {
      const more =
        rest > 0 && i === findings.length - 1 ? ` (and ${counted(rest, 'more place')})` : '';
      return `${severity}: ${name}: ${message}${more}`;
    });
  });
  return [sheet, ...lines, verdictOf(report)].join('\n');
}
