import type { Bead } from '../../../shared/field/parts/spline';
import { dot, subtract, type Vector } from '../../../shared/geometry/vector';
import { LIMITS } from '../../../shared/limits';
import { MOST_RAYS } from '../../../shared/protocol/queries';
import { type Bench, gap, type Pointer } from '../bench';
import { Change, type Gesture } from '../gesture';
import type { Lens } from '../lens';
import { lines, type Mark } from '../marks';
import { castRays, groundAt } from '../scene/surface';
import { BLEND_VERBS } from '../settings';
import { circle, distance, meanScale } from '../space';
import { pathNode, RADII_ACROSS } from './path-node';
import { simplified, steadied } from './simplify';
import type { Site } from './site';

/** Between samples, as a share of the brush's radius, and at least in pixels. */
const SPACING = 0.3;
const LEAST_SPACING = 2;

/** A surface that lies more radii than this behind or before the last sample is another one. */
const LARGEST_STEP = 3;

/** As a share of the full radius, under the lightest touch of a pen. */
const LIGHTEST = 0.15;

/**
 * One stroke of a brush. It follows the surface as that was when it began. Where that ends, it goes
 * on through the air at the same depth, which draws a handle or a horn.
 */
export class Stroke implements Gesture {
  readonly hint = 'Release to finish the stroke · Esc: cancel';

  private readonly change: Change;
  /** In the world's metres, at full pressure. */
  private readonly radius: number;
  private readonly beads: Bead[] = [];
  private last: Pointer;

  constructor(
    private readonly bench: Bench,
    private readonly site: Site,
    start: Pointer,
  ) {
    const { position } = site.surface;
    this.change = new Change(bench, `${BLEND_VERBS[site.blend]} a stroke`);
    this.radius = bench.settings().brushRadius * bench.lens().pixelAt(position);
    this.last = start;
    this.extend(position, start);
    this.show(this.beads, false);
  }

  async move(_pointer: Pointer, trail: readonly Pointer[]): Promise<void> {
    const { bench, site, beads } = this;
    const lens = bench.lens();
    const room = Math.min(MOST_RAYS, LIMITS.points - beads.length);
    const samples = trail.flatMap((pointer) => this.samplesTo(pointer)).slice(0, room);
    if (samples.length === 0) return;
    const rays = samples.map((sample) => lens.ray(sample));
    const hits = await castRays(bench, rays, site.isOnItself ? { isolated: [site.copy!.id] } : {});
    samples.forEach((sample, i) => {
      const inAir = lens.beside(beads.at(-1)!.centre, sample);
      const ground = site.surface.hit ? undefined : groundAt(lens, sample);
      const position = (hits[i] ?? ground)?.position ?? inAir;
      const step = Math.abs(dot(subtract(position, inAir), lens.forward));
      this.extend(step <= LARGEST_STEP * this.radius ? position : inAir, sample);
    });
    // Earlier samples stay as they are, so the bake has only the new end to do.
    this.show(beads, false);
  }

  marks(lens: Lens): Mark[] {
    const { centre, radius } = this.beads.at(-1)!;
    const { blend } = this.site;
    return [
      lines(lens, [this.beads.map((bead) => bead.centre)], blend, { weight: 'faint' }),
      lines(lens, [circle(centre, lens.right, lens.up, radius)], blend),
    ];
  }

  async finish(): Promise<void> {
    this.show(simplified(steadied(this.beads)), true);
    await this.site.commit(this.change, false);
  }

  cancel(): Promise<void> {
    return this.change.cancel();
  }

  /** Evenly spaced, however fast the pointer went. */
  private samplesTo(to: Pointer): Pointer[] {
    const from = this.last;
    const spacing = Math.max(SPACING * this.bench.settings().brushRadius, LEAST_SPACING);
    const count = Math.floor(gap(from, to) / spacing);
    if (count > 0) this.last = to;
    return Array.from({ length: count }, (_, i) => {
      const mixed = (a: number, b: number): number => a + ((b - a) * (i + 1)) / count;
      const pressure =
        to.pressure === undefined ? undefined : mixed(from.pressure ?? 1, to.pressure);
      return { x: mixed(from.x, to.x), y: mixed(from.y, to.y), pressure };
    });
  }

  private extend(centre: Vector, { pressure = 1 }: Pointer): void {
    const share = this.bench.settings().pressure ? LIGHTEST + (1 - LIGHTEST) * pressure : 1;
    const previous = this.beads.at(-1);
    if (!previous || distance(previous.centre, centre) > 0)
      this.beads.push({ centre, radius: share * this.radius });
  }

  private show(beads: readonly Bead[], curves: boolean): void {
    const { toWorld } = this.site;
    const radius = this.radius / meanScale(toWorld);
    const node = pathNode(beads, toWorld, curves);
    this.change.preview(this.site.ops(node, RADII_ACROSS * radius, radius));
  }
}
