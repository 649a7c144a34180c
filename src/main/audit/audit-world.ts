/** Audits each solid of a world on the bake's threads, and says what was found in the world's terms. */
import { isUnbaked } from '../../shared/document/bake-groups';
import type { Placed } from '../../shared/document/placements';
import { mapDirection, mapPoint, normalTransform } from '../../shared/geometry/affine';
import { grown, mapBox, pointBox } from '../../shared/geometry/box';
import { magnitude, normalized, ORIGIN } from '../../shared/geometry/vector';
import type { Farthest, SolidAudit } from '../../shared/mesh/audit/audit';
import type { Place } from '../../shared/mesh/audit/clusters';
import type { Nearest } from '../../shared/mesh/audit/field-cubes';
import { thinnestOfEach } from '../../shared/mesh/thin-features';
import {
  type AuditOptions,
  type AuditReport,
  DEFAULT_MIN_WALL,
  FAULT_KINDS,
  type FaultKind,
  type Finding,
  type FindingKind,
  MOST_PLACES,
  MOST_TOLERANCE,
  type SolidReport,
} from '../../shared/protocol/audit';
import { Refusal } from '../../shared/refusal';
import type { Bakery } from '../bake/bakery';
import { type Bakes, type Part, partsOf } from '../bake/parts';
import { thinWarnings } from '../bake/thin-warnings';
import { aboutCreation, type OpenWorld } from '../open-world';
import { withLooseSolids } from './loose-solids';
import { ShapeNames } from './shape-names';
import { faultMessage, type Terms } from './wording';

/** A bake does not promise that these are absent. */
const BLEMISHES: readonly FindingKind[] = ['crossing', 'folded', 'thin-for-cell'];
const DISTANCES: readonly FindingKind[] = ['stray', 'missing'];
const MEASURED: readonly FindingKind[] = [
  ...DISTANCES,
  'thin-for-cell',
  'thin-wall',
  'island',
  'void',
];

interface Copies {
  readonly first: Placed;
  /** The least factor by which any of them scales a length. */
  scale: number;
}

interface Audited {
  readonly solid: SolidReport;
  readonly findings: Finding[];
}

function copiesByCreation(placed: readonly Placed[]): Map<string, Copies> {
  const all = new Map<string, Copies>();
  for (const first of placed) {
    const { x, y, z } = first.toWorld;
    const copies = all.get(first.entry.creation) ?? { first, scale: Infinity };
    copies.scale = Math.min(copies.scale, magnitude(x), magnitude(y), magnitude(z));
    all.set(first.entry.creation, copies);
  }
  return all;
}

/** A mesh may be placed unbaked because it is open, so nothing in one is an error unless it is printed. */
function severityOf(
  kind: FindingKind,
  isBaked: boolean,
  { tolerance, print, minWall }: AuditOptions,
): Finding['severity'] {
  const isAllowed = BLEMISHES.includes(kind) || (DISTANCES.includes(kind) && !tolerance);
  return isAllowed || !(isBaked || print || minWall) ? 'warning' : 'error';
}

function told(
  part: Part,
  audit: SolidAudit,
  { first }: Copies,
  terms: Terms,
  options: AuditOptions,
): Audited {
  const { creation, group = null, bake } = part;
  const names = new ShapeNames(part);
  const isBaked = !isUnbaked(bake.creation);
  const findingOf = (kind: FindingKind, place: Place & Nearest, message: string): Finding => ({
    kind,
    severity: severityOf(kind, isBaked, options),
    creation,
    group,
    message,
    ...names.at(place.source),
    position: place.position,
    bounds: place.bounds,
    count: place.count,
    measure: MEASURED.includes(kind) ? place.measure : null,
    inWorld: {
      placement: first.id,
      position: mapPoint(first.toWorld, place.position),
      bounds: mapBox(first.toWorld, grown(place.bounds, audit.cell)),
      outward: normalized(mapDirection(normalTransform(first.toWorld), place.outward)),
    },
  });
  const ofKind = (kind: FaultKind): Finding[] =>
    audit.faults[kind].places.map((place) =>
      findingOf(kind, place, faultMessage(kind, place, names.at(place.source).shape, terms)),
    );

  const features = bake.table.entries
    .flatMap(({ findings }) => findings!.thin)
    .map((feature) => ({ ...feature, source: names.sources.numberOf(feature.node)! }));
  const thinnest = thinnestOfEach(features).sort((a, b) => a.thickness - b.thickness);
  const thin = thinnest.slice(0, MOST_PLACES).map((feature): Finding => {
    const { position, thickness: measure, source, kind } = feature;
    const place = {
      position,
      bounds: pointBox(position),
      count: 1,
      measure,
      source,
      outward: ORIGIN,
    };
    const [message] = thinWarnings([feature], names.sources, bake.cell);
    const finding = findingOf('thin-for-cell', place, names.retold(message));
    // The mesh may have lost it, and then has no wall there to measure.
    return kind === 'solid' && measure < terms.minWall
      ? { ...finding, severity: 'error' }
      : finding;
  });

  const spotOf = (farthest: Farthest | undefined): SolidReport['meshToField'] =>
    farthest
      ? { distance: farthest.distance, position: farthest.position, ...names.at(farthest.source) }
      : null;
  const byKind = (key: 'count' | 'placeCount'): SolidReport['counts'] =>
    Object.fromEntries([
      ...FAULT_KINDS.map((kind) => [kind, audit.faults[kind][key]]),
      ['thin-for-cell', thinnest.length],
    ]) as SolidReport['counts'];
  const { triangles, shells, volume } = audit;
  return {
    solid: {
      ...{ creation, group, cell: isBaked ? bake.cell : null, triangles, shells, volume },
      meshToField: spotOf(audit.meshToField),
      fieldToMesh: spotOf(audit.fieldToMesh),
      counts: byKind('count'),
      places: byKind('placeCount'),
    },
    findings: [...thin, ...FAULT_KINDS.flatMap(ofKind)],
  };
}

/** @param bakes One for each solid of each placed creation, all baked. */
export async function auditWorld(
  world: OpenWorld,
  bakes: Bakes,
  bakery: Pick<Bakery, 'inspect'>,
  options: AuditOptions,
): Promise<AuditReport> {
  if (world.placed.length === 0)
    throw new Refusal(
      `${world.path}: there is nothing to audit, as no creation has a visible placement`,
    );
  const minWall = options.minWall ?? (options.print ? DEFAULT_MIN_WALL : undefined);
  const unit = world.document.units ?? 'm';

  const auditOf = async (part: Part, ownWall: number | undefined): Promise<SolidAudit> => {
    const { bake } = part;
    const { cell, chunks } = bake;
    const tolerance = options.tolerance ?? cell;
    if (tolerance > MOST_TOLERANCE * cell && !isUnbaked(bake.creation)) {
      const cause = `a tolerance of ${tolerance} m is over ${MOST_TOLERANCE} cells of ${cell} m, which is as far as an audit looks`;
      throw new Refusal(aboutCreation(world, part.creation, cause));
    }
    return bakery.inspect(bake, 'audit', { chunks, tolerance, minWall: ownWall });
  };
  const audited = async ([creation, copies]: [string, Copies]): Promise<Audited[]> => {
    const { scale } = copies;
    const parts = partsOf(bakes, creation);
    const ownWall = minWall && minWall / scale;
    const audits = await Promise.all(parts.map((part) => auditOf(part, ownWall)));
    return (minWall ? withLooseSolids(parts, audits) : audits).map((audit, i) => {
      const terms = { unit, cell: audit.cell, reach: audit.reach, minWall: ownWall ?? 0, scale };
      return told(parts[i], audit, copies, terms, options);
    });
  };
  const all = (await Promise.all([...copiesByCreation(world.placed)].map(audited))).flat();

  const findings = all.flatMap((each) => each.findings);
  const unlisted = all.flatMap(({ solid }) =>
    Object.entries(solid.places).map(([kind, places]) => ({
      severity: severityOf(kind as FindingKind, solid.cell !== null, options),
      places: Math.max(places - MOST_PLACES, 0),
    })),
  );
  const [errors, warnings] = (['error', 'warning'] as const).map((severity) => {
    const listed = findings.filter((finding) => finding.severity === severity);
    const rest = unlisted.filter((each) => each.severity === severity);
    return { listed, count: rest.reduce((sum, { places }) => sum + places, listed.length) };
  });
  return {
    passed: errors.count + (options.strict ? warnings.count : 0) === 0,
    errors: errors.count,
    warnings: warnings.count,
    minWall: minWall ?? null,
    solids: all.map(({ solid }) => solid),
    findings: [...errors.listed, ...warnings.listed],
  };
}
