/** Collects what the overlay draws. */
import { type Affine, mapPoint } from '../geometry/affine';
import { magnitude, subtract, type Vector } from '../geometry/vector';
import {
  type Evidence,
  INKS,
  STROKE_FLOATS,
  strokeColorOf,
  type Witness,
} from '../protocol/diagnostics';
import type { Collider } from '../sim/colliders';
import type { Spot } from './field-gauge';
import { lifted } from './observation';
import { wiresOf } from './wires';

export type Ink = keyof typeof INKS;

/** Of the wires, and of all other strokes. What comes later is not drawn. */
const MOST_STROKES = 2 ** 16;
export const MOST_FOOTPRINTS = 2 ** 16;

/** In pixels, for a picture of up to 900 lines. */
const WIDTHS = { wire: 1.5, worst: 8, contact: 8, normal: 2 };

/** In metres. */
const NORMAL_LENGTH = 0.3;

export class Marks {
  /** From the bottom up. */
  private readonly layers: Record<'wires' | 'witnesses' | 'findings', number[]> = {
    wires: [],
    witnesses: [],
    findings: [],
  };
  private footprints: number[] | null = [];

  constructor(private readonly origin: Vector) {}

  get drawn(): Pick<Evidence, 'origin' | 'strokes' | 'footprints'> {
    const { wires, witnesses, findings } = this.layers;
    const strokes = new Float32Array(wires.concat(witnesses, findings));
    return {
      origin: this.origin,
      strokes,
      footprints: this.footprints && new Float32Array(this.footprints),
    };
  }

  collider(shape: Collider, ink: Ink, motion?: Affine): void {
    if (this.layers.wires.length >= MOST_STROKES * STROKE_FLOATS) return;
    for (const wire of wiresOf(shape)) {
      const points = motion ? wire.map((point) => mapPoint(motion, point)) : wire;
      for (let i = 1; i < points.length; i++)
        if (magnitude(subtract(points[i], points[i - 1])) > 1e-6)
          this.stroke('wires', points[i - 1], points[i], WIDTHS.wire, ink);
    }
  }

  /** @param spacing Its footprint reaches to its neighbours, and lies also on the surface that it was held against. */
  witness({ verdict, position, nearest }: Witness, spacing: number): void {
    this.stroke('witnesses', position, position, -spacing, verdict);
    if (verdict !== 'red') return;
    this.footprint(position, spacing);
    if (nearest && magnitude(subtract(nearest, position)) > spacing / 2)
      this.footprint(nearest, spacing);
  }

  /** With a line across its gap. */
  worst({ position, nearest }: Witness): void {
    if (nearest) this.stroke('findings', position, nearest, WIDTHS.normal, 'red');
    this.stroke('findings', position, position, WIDTHS.worst, 'red');
  }

  contact(spot: Spot, ink: Ink): void {
    this.stroke('witnesses', spot.position, lifted(spot, NORMAL_LENGTH), WIDTHS.normal, ink);
    this.stroke('witnesses', spot.position, spot.position, WIDTHS.contact, ink);
  }

  private footprint(centre: Vector, radius: number): void {
    if (this.footprints?.length === 4 * MOST_FOOTPRINTS) this.footprints = null;
    this.footprints?.push(...subtract(centre, this.origin), radius);
  }

  private stroke(
    layer: keyof Marks['layers'],
    from: Vector,
    to: Vector,
    width: number,
    ink: Ink,
  ): void {
    const { origin, layers } = this;
    if (layers[layer].length < MOST_STROKES * STROKE_FLOATS)
      layers[layer].push(
        ...subtract(from, origin),
        width,
        ...subtract(to, origin),
        strokeColorOf(INKS[ink]),
      );
  }
}
