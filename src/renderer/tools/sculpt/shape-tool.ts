import type { JsonObject } from '../../../shared/document/json';
import { formatLength, parseLength } from '../../../shared/document/units';
import { mapPoint } from '../../../shared/geometry/affine';
import { type Bench, gap, type Pointer } from '../bench';
import { Change, type Gesture, type Tool } from '../gesture';
import type { Lens } from '../lens';
import { dots, lines, type Mark } from '../marks';
import { wiresOfThing } from '../scene/outlines';
import { surfaceAt } from '../scene/surface';
import { BLEND_VERBS } from '../settings';
import { snapped, stepAt } from '../snap';
import { meanScale } from '../space';
import { NOTHING_TO_CUT, Site, spotOn } from './site';
import { blendFor, starterNode } from './starters';

/** A shape on a surface, at a radius that may still change. */
class Placing {
  /** In the world's metres. */
  radius = 0;

  constructor(
    private readonly bench: Bench,
    readonly site: Site,
    private readonly start: Pointer,
  ) {
    this.resize(bench.settings().shapeRadius, start);
  }

  /** In the creation's metres. */
  get ownRadius(): number {
    return Number((this.radius / meanScale(this.site.toWorld)).toPrecision(6));
  }

  get node(): JsonObject {
    const { bench, site } = this;
    const seating = !site.adds ? 'centred' : site.isOnItself ? 'sunk' : 'standing';
    const spot = spotOn(bench, site.toWorld, site.surface, this.start);
    const cuts = site.blend === 'subtract';
    return starterNode(bench.settings().shape, this.ownRadius, spot, seating, cuts);
  }

  resize(pixels: number, pointer: Pointer): void {
    const { position } = this.site.surface;
    const step = stepAt(this.bench, position, pointer);
    this.radius = Math.max(snapped(pixels * this.bench.lens().pixelAt(position), step), step);
  }

  marks(lens: Lens): Mark[] {
    const { toWorld, blend, surface } = this.site;
    const foot = mapPoint(toWorld, spotOn(this.bench, toWorld, surface, this.start).position);
    return [
      lines(
        lens,
        wiresOfThing({ entry: this.site.mirrored(this.node), outer: toWorld }, lens),
        blend,
      ),
      ...dots(lens, [foot], blend, 'round', 2.5),
    ];
  }
}

/** Places the palette's shape on a surface, aligned to it. A drag gives it its size. */
export class ShapeTool implements Tool {
  private hovering: Placing | undefined;

  constructor(private readonly bench: Bench) {}

  hint(): string {
    const { shape, blend } = this.bench.settings();
    const verb = BLEND_VERBS[blendFor(shape, blend)].toLowerCase();
    return `Click: ${verb} · Drag: size it · Shift: as a new creation · [ ]: size · Alt-drag: orbit`;
  }

  marks(lens: Lens): Mark[] {
    return this.hovering?.marks(lens) ?? [];
  }

  async hover(pointer: Pointer | undefined): Promise<void> {
    const site = pointer && (await this.siteAt(pointer));
    this.hovering = site && new Placing(this.bench, site, pointer);
  }

  async press(start: Pointer): Promise<Gesture | undefined> {
    const { bench } = this;
    const site = await this.siteAt(start);
    if (!site) return undefined;
    const { shape } = bench.settings();
    const placing = new Placing(bench, site, start);
    const change = new Change(bench, `${BLEND_VERBS[site.blend]} ${shape}`);
    const show = (): void => {
      const { node, ownRadius } = placing;
      change.preview(site.ops(node, 2 * ownRadius, ownRadius));
    };
    let isTyped = false;
    show();
    return {
      hint: 'Drag outward for its size · Type a size · Esc: cancel',
      get readout() {
        return formatLength(2 * placing.radius, bench.work().units);
      },
      move(pointer) {
        if (!isTyped) placing.resize(gap(start, pointer), pointer);
        show();
      },
      type(text) {
        const size = parseLength(text, bench.work().units) ?? 0;
        isTyped = size > 0;
        if (isTyped) placing.radius = size / 2;
        show();
        return isTyped;
      },
      marks: (lens) => placing.marks(lens),
      async finish() {
        if (await site.commit(change, true)) bench.adjust({ tool: 'move' });
      },
      cancel: () => change.cancel(),
    };
  }

  click(): void {
    this.bench.tell(NOTHING_TO_CUT);
  }

  private async siteAt(pointer: Pointer): Promise<Site | undefined> {
    const { shape, blend } = this.bench.settings();
    const surface = await surfaceAt(this.bench, pointer);
    return surface && Site.at(this.bench, surface, blendFor(shape, blend), pointer);
  }
}
