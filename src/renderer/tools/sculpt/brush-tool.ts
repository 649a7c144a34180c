import { affineOf } from '../../../shared/geometry/affine';
import { perAxis } from '../../../shared/geometry/vector';
import type { Bench, Pointer } from '../bench';
import type { Gesture, Tool } from '../gesture';
import type { Lens } from '../lens';
import { dots, lines, type Mark } from '../marks';
import { ringOn } from '../scene/outlines';
import { surfaceAt } from '../scene/surface';
import { mapWires, type Wire } from '../scene/shape-wires';
import { AXIS_NAMES, BLEND_VERBS } from '../settings';
import { pointWithin } from '../space';
import { NOTHING_TO_CUT, Site } from './site';
import { Stroke } from './stroke';

/** Adds, carves or paints strokes. While sculpting, a drag that starts beside the solid orbits. */
export class BrushTool implements Tool {
  private hovering: Site | undefined;

  constructor(private readonly bench: Bench) {}

  hint(): string {
    const verb = BLEND_VERBS[this.blend].toLowerCase();
    return `Drag: ${verb} · Ctrl: the opposite · [ ]: size · Y: symmetry · Alt-drag: orbit`;
  }

  marks(lens: Lens): Mark[] {
    if (!this.hovering) return [];
    const { surface, blend, toWorld, middle } = this.hovering;
    const { brushRadius, symmetry } = this.bench.settings();
    const radius = brushRadius * lens.pixelAt(surface.position);
    const ring = ringOn(surface.position, surface.normal, radius);
    const rings = symmetry.reduce<Wire[]>(
      (wires, name) => {
        const scale = perAxis((i) => (AXIS_NAMES[i] === name ? -1 : 1));
        const mirror = affineOf({ scale, position: perAxis((i) => (1 - scale[i]) * middle[i]) });
        return [...wires, ...mapWires(mirror, wires)];
      },
      [ring.map((point) => pointWithin(toWorld, point))],
    );
    return [
      lines(lens, mapWires(toWorld, rings), blend),
      ...dots(lens, [surface.position], blend, 'round', 1.5),
    ];
  }

  async hover(pointer: Pointer | undefined): Promise<void> {
    this.hovering = pointer && (await this.siteAt(pointer));
  }

  async press(start: Pointer): Promise<Gesture | undefined> {
    const site = await this.siteAt(start);
    return site && new Stroke(this.bench, site, start);
  }

  click(): void {
    if (this.bench.work().entered === undefined) this.bench.tell(NOTHING_TO_CUT);
  }

  /** A stroke that intersects would leave next to nothing, so that carves too. */
  private get blend(): 'union' | 'subtract' | 'paint' {
    const { blend } = this.bench.settings();
    return blend === 'intersect' ? 'subtract' : blend;
  }

  private async siteAt(pointer: Pointer): Promise<Site | undefined> {
    const opposite = { union: 'subtract', subtract: 'union', paint: 'paint' } as const;
    const blend = pointer.ctrl ? opposite[this.blend] : this.blend;
    const surface = await surfaceAt(this.bench, pointer);
    const site = surface && Site.at(this.bench, surface, blend, pointer);
    return site?.copy && !site.isOnItself ? undefined : site;
  }
}
