import { frameOf } from '../../../shared/document/frames';
import type { JsonObject } from '../../../shared/document/json';
import { newIds } from '../../../shared/document/transaction';
import { placementsIn } from '../../../shared/document/written';
import { compose, IDENTITY } from '../../../shared/geometry/affine';
import { sizeOf } from '../../../shared/geometry/box';
import { meetPlane, type Ray } from '../../../shared/geometry/ray';
import { along, clamp, ORIGIN, perAxis, scaled, UP } from '../../../shared/geometry/vector';
import type { Op } from '../../../shared/protocol/edits';
import type { CastScope } from '../../../shared/protocol/queries';
import { counted, quoted, rounded } from '../../../shared/wording';
import { type Bench, gap, type Pointer } from '../bench';
import { Change, type Gesture, type Tool } from '../gesture';
import type { Lens } from '../lens';
import { lines, type Mark } from '../marks';
import { copyOf } from '../scene/entered';
import { ringOn } from '../scene/outlines';
import { castRays, type Surface, surfaceAt } from '../scene/surface';
import type { Spot } from '../sculpt/site';
import { fineStep, snapped } from '../snap';
import { distance, standingOn, turnAbout, unlessZero } from '../space';
import { rotationOf } from './drop';
import { Spacing } from './spacing';

/** For each dab. With more room than that, going over it again fills it. */
const TRIES = { least: 12, most: 200 };

/** The chosen creation, or else that of the selected or entered placement, or else the first that is not ground. */
export function scatteredCreation(bench: Pick<Bench, 'work' | 'settings'>): string | undefined {
  const { document, selection, entered } = bench.work();
  const names = Object.keys(document.creations as object);
  const chosen = names.find((name) => name === bench.settings().scattered);
  const shown = chosen ?? copyOf(document, selection.placements[0] ?? entered)?.creation;
  if (shown !== undefined) return shown;
  const locked = placementsIn(document).filter((entry) => entry.locked);
  const ground = new Set(locked.map(({ creation }) => creation));
  return names.find((name) => !ground.has(name)) ?? names[0];
}

function brushMarks(bench: Bench, lens: Lens, surface: Surface | undefined): Mark[] {
  if (!surface) return [];
  const radius = bench.settings().scatterRadius * lens.pixelAt(surface.position);
  return [lines(lens, [ringOn(surface.position, surface.normal, radius)], 'union')];
}

/** Copies never stand on each other. */
function scopeFor(bench: Bench, creation: string | undefined): CastScope {
  return { hiddenGroups: [...bench.sight().hiddenGroups, ...(creation ? [creation] : [])] };
}

class Scattering implements Gesture {
  readonly hint = 'Release to finish · Esc: cancel';

  private readonly change: Change;
  private readonly document: JsonObject;
  private readonly spacing: Spacing;
  private readonly nextId: () => number;
  private readonly ops: Op[] = [];
  private under: Surface | undefined;
  private lastDab: Pointer | undefined;

  /** @param footprint The creation's width, in metres. */
  constructor(
    private readonly bench: Bench,
    private readonly creation: string,
    footprint: number,
  ) {
    this.change = new Change(bench, `Scatter ${quoted(creation)}`);
    const { document } = bench.work();
    this.document = document;
    this.nextId = newIds(placementsIn(document));
    this.spacing = new Spacing(footprint / Math.sqrt(bench.settings().density));
    placementsIn(document).forEach((entry, i) => {
      if (entry.creation === creation)
        this.spacing.add(frameOf(document, ['placements', i]).origin);
    });
  }

  get readout(): string {
    return counted(this.ops.length, 'placement');
  }

  async move(pointer: Pointer): Promise<void> {
    const { bench, lastDab } = this;
    const scope = scopeFor(bench, this.creation);
    const { scatterRadius } = bench.settings();
    const surface = (this.under = await surfaceAt(bench, pointer, scope));
    if (!surface || (lastDab && gap(lastDab, pointer) < scatterRadius / 4)) return;
    this.lastDab = pointer;
    const radius = scatterRadius * bench.lens().pixelAt(surface.position);
    const rays = this.raysAround(surface, radius);
    const hits = await castRays(bench, rays, scope);
    const before = this.ops.length;
    rays.forEach((ray, i) => {
      const ground = surface.hit ? undefined : meetPlane(ray, ORIGIN, surface.normal);
      const spot = hits[i] ?? (ground && { position: ground, normal: surface.normal });
      const isUnderBrush = spot && distance(spot.position, surface.position) <= radius;
      if (isUnderBrush && this.spacing.hasRoom(spot.position)) this.place(spot);
    });
    if (this.ops.length > before) this.change.preview([...this.ops]);
  }

  marks(lens: Lens): Mark[] {
    return brushMarks(this.bench, lens, this.under);
  }

  async finish(): Promise<void> {
    if (this.ops.length === 0) this.bench.tell('There is no room for a copy here at this density.');
    await this.change.commit();
  }

  cancel(): Promise<void> {
    return this.change.cancel();
  }

  /** Down onto random points of the brush's disc. */
  private raysAround({ position, normal }: Surface, radius: number): Ray[] {
    const { bench, spacing } = this;
    const { x, z } = standingOn(normal);
    const tries = clamp(Math.ceil(6 * (radius / spacing.least) ** 2), TRIES.least, TRIES.most);
    return Array.from({ length: tries }, () => {
      const [reach, angle] = [radius * Math.sqrt(bench.random()), 2 * Math.PI * bench.random()];
      const foot = along(along(position, x, reach * Math.cos(angle)), z, reach * Math.sin(angle));
      return { origin: along(foot, normal, radius), direction: scaled(normal, -1) };
    });
  }

  private place({ position, normal }: Spot): void {
    const { bench, creation, ops, spacing } = this;
    const { alignCopies, randomTurn, scaleSpread } = bench.settings();
    const spin = turnAbout(UP, randomTurn ? Math.round(360 * bench.random()) : 0);
    const scale = rounded(1 + scaleSpread * (2 * bench.random() - 1));
    const step = fineStep(spacing.least / 100);
    const value = {
      id: this.nextId(),
      creation,
      position: unlessZero(perAxis((i) => snapped(position[i], step))),
      rotation: rotationOf(compose(alignCopies ? standingOn(normal) : IDENTITY, spin)),
      scale: scale === 1 ? undefined : scale,
    };
    spacing.add(position);
    const index = placementsIn(this.document).length + ops.length;
    ops.push({ op: 'insert', path: ['placements', index], value });
  }
}

/** A brush that places many linked copies of one creation. */
export class ScatterTool implements Tool {
  private under: Surface | undefined;

  constructor(private readonly bench: Bench) {}

  hint(): string {
    return 'Drag: scatter copies · [ ]: size · Alt-drag: orbit';
  }

  marks(lens: Lens): Mark[] {
    return brushMarks(this.bench, lens, this.under);
  }

  async hover(pointer: Pointer | undefined): Promise<void> {
    const { bench } = this;
    const scope = scopeFor(bench, scatteredCreation(bench));
    this.under = pointer && (await surfaceAt(bench, pointer, scope));
  }

  async press(start: Pointer): Promise<Gesture | undefined> {
    const { bench } = this;
    const creation = scatteredCreation(bench);
    const bounds = creation !== undefined && (await bench.creationBounds(creation));
    if (!bounds)
      return void bench.tell('There is no solid to scatter. Choose or sculpt a creation.');
    const [width, , depth] = sizeOf(bounds);
    const gesture = new Scattering(bench, creation, Math.max(width, depth));
    await gesture.move(start);
    return gesture;
  }
}
