import { formatLength } from '../../../shared/document/units';
import type { Vector } from '../../../shared/geometry/vector';
import { type Bench, gap, type Pointer } from '../bench';
import { Change, type Gesture, type Tool } from '../gesture';
import type { Lens } from '../lens';
import { dots, lines, type Mark } from '../marks';
import { wiresOfThing } from '../scene/outlines';
import { surfaceAt } from '../scene/surface';
import { BLEND_VERBS, type Drawing } from '../settings';
import { distance } from '../space';
import { NOTHING_TO_CUT, Site } from './site';
import { type Sketch, SKETCHES } from './sketches';

/** In pixels: a click this near to a point is a click on it. */
const ON_A_POINT = 7;

const FIRST_CLICKS: Readonly<Record<Drawing, string>> = {
  path: 'Click where the path starts · [ ]: thickness',
  extrude: 'Click the first corner of the outline',
  revolve: 'Click the foot of the axis, and then the outline beside it',
};

/** A drawing under way. All of its clicks are one undo step. */
class Drafting implements Gesture {
  readonly hint =
    'Click: the next point · Enter or double-click: finish · Backspace: take one back · Esc: cancel';
  readonly afterClick = 'following';

  private readonly change: Change;
  private readonly points: Vector[];
  /** Where a click would put the next one. */
  private next: Vector | undefined;

  constructor(
    private readonly bench: Bench,
    private readonly site: Site,
    private readonly sketch: Sketch,
  ) {
    this.change = new Change(bench, `${BLEND_VERBS[site.blend]} ${bench.settings().drawing}`);
    this.points = [sketch.first];
    this.show();
  }

  get readout(): string | undefined {
    const { next, points, bench } = this;
    return next && formatLength(distance(next, points.at(-1)!), bench.work().units, 4);
  }

  async move(pointer: Pointer): Promise<void> {
    this.next = await this.sketch.pointAt(pointer, this.points.at(-1)!);
  }

  async click(pointer: Pointer): Promise<boolean> {
    const { points, sketch } = this;
    const isOn = (point: Vector): boolean => {
      const at = this.bench.lens().project(point);
      return at !== undefined && gap(at, pointer) <= ON_A_POINT;
    };
    await this.move(pointer);
    const { next } = this;
    const repeats = isOn(points.at(-1)!) || (next && distance(next, points.at(-1)!) === 0);
    if (repeats || (sketch.closes && isOn(points[0]))) return !sketch.made(points);
    if (next) points.push(next);
    this.show();
    return true;
  }

  key(keys: string): void {
    if (keys === 'Backspace' || keys === 'Delete') this.takeBack();
  }

  takeBack(): boolean {
    if (this.points.length === 1) return false;
    this.points.pop();
    this.show();
    return true;
  }

  marks(lens: Lens): Mark[] {
    const { site, points, next } = this;
    const all = next ? [...points, next] : points;
    const node = this.sketch.made(all)?.node;
    const wires = node
      ? wiresOfThing({ entry: site.mirrored(node), outer: site.toWorld }, lens)
      : [];
    return [
      lines(lens, wires, site.blend, { weight: 'faint' }),
      lines(lens, [all], site.blend),
      ...dots(lens, all, site.blend),
    ];
  }

  async finish(): Promise<void> {
    if (this.sketch.made(this.points)) {
      if (await this.site.commit(this.change, true)) this.bench.adjust({ tool: 'move' });
    } else {
      this.bench.tell('These points enclose nothing, so nothing was made.');
      await this.cancel();
    }
  }

  cancel(): Promise<void> {
    return this.change.cancel();
  }

  private show(): void {
    const made = this.sketch.made(this.points);
    this.change.preview(made ? this.site.ops(made.node, made.size, made.radius) : []);
  }
}

/** Draws a path or a profile, point by point. */
export class DrawTool implements Tool {
  private hovering: Site | undefined;

  constructor(private readonly bench: Bench) {}

  hint(): string {
    return `${FIRST_CLICKS[this.bench.settings().drawing]} · Alt-drag: orbit`;
  }

  marks(lens: Lens): Mark[] {
    const { hovering } = this;
    return hovering ? dots(lens, [hovering.surface.position], hovering.blend, 'ring') : [];
  }

  async hover(pointer: Pointer | undefined): Promise<void> {
    this.hovering = pointer && (await this.siteAt(pointer));
  }

  async press(start: Pointer): Promise<Gesture | undefined> {
    const { bench } = this;
    const site = await this.siteAt(start);
    return (
      site && new Drafting(bench, site, SKETCHES[bench.settings().drawing](bench, site, start))
    );
  }

  click(): void {
    this.bench.tell(NOTHING_TO_CUT);
  }

  private async siteAt(pointer: Pointer): Promise<Site | undefined> {
    const surface = await surfaceAt(this.bench, pointer);
    return surface && Site.at(this.bench, surface, this.bench.settings().blend, pointer);
  }
}
