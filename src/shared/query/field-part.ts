import type { Ball } from '../field/definition';
import { DISTANCE, GRADIENT, TAGS } from '../field/integer-evaluator';
import { type Affine, inverseRows } from '../geometry/affine';
import { type Box, centredBox, grown, mapBox } from '../geometry/box';
import { log2, pow } from '../geometry/portable';
import { add, scaled, type Vector } from '../geometry/vector';
import { FARTHEST, METRE, RANGE, type SolidName, UNIT, whole } from './answers';
import { surfaceBelow } from './descent';
import type { FixedField } from './fixed-field';
import { machine } from './machine';
import { nearestSurface } from './nearest';
import { NO_OFFSET, Offset } from './offset';
import { type Near, type Part, type Probe, smallestScale } from './part';
import { ballUnder } from './traits';

/** In raw units: beyond all of a value's rounding. */
const MARGIN = 128;

/** In raw units. */
const LONGEST_STRIDE = METRE / 64;

/** In raw units. On a crease, an axis or a profile's edge the gradient can be zero, and is taken beside it. */
const NUDGES: readonly Vector[] = [
  [2, 3, 1],
  [-3, 1, 2],
];

/** The power of two by which a solid is enlarged, so that its rounding is as fine as the world's. */
export function zoomFor(scale: number): number {
  return scale >= 1 / 2 && scale <= 2 ? 1 : pow(2, Math.ceil(log2(scale)));
}

export function rawBox({ min, max }: Box, margin: number): Box {
  return grown({ min: scaled(min, METRE), max: scaled(max, METRE) }, margin);
}

export class FieldPart implements Part {
  readonly steepness: number;
  readonly stride: number;

  private readonly field: FixedField;
  private readonly scale: number;
  /** From the field's values to the world's. */
  private readonly factor: number;
  /** The origin and three rows. The origin comes off first, so a turn loses nothing however far away the part stands. */
  private readonly words: readonly number[];

  constructor(
    readonly name: SolidName,
    private readonly frame: Affine,
    fieldAt: (zoom: number) => FixedField,
  ) {
    this.scale = smallestScale(frame);
    const zoom = zoomFor(this.scale);
    this.field = fieldAt(zoom);
    this.factor = this.scale / zoom;
    const [u, v, w] = inverseRows(frame).map((row) => scaled(row, zoom));
    const [x, y, z] = scaled(frame.origin, METRE);
    this.words = [x, y, z, u[0], u[1], u[2], v[0], v[1], v[2], w[0], w[1], w[2]];
    const { steepness, outline } = this.field.version;
    this.steepness = steepness;
    this.stride = Math.min((outline.creation.cell / 2) * this.scale * METRE, LONGEST_STRIDE);
  }

  ball(): Ball | undefined {
    const ball = ballUnder(this.frame, this.scale, this.field.version.ball);
    return ball && { centre: scaled(ball.centre, METRE), radius: ball.radius * METRE + MARGIN };
  }

  boxAt(band: number): Box | undefined {
    const bounds = this.field.boundsAt((band + MARGIN) / (METRE * this.scale));
    if (bounds.state === 'empty') return undefined;
    if (bounds.state === 'unbounded') return centredBox([2 * RANGE, 2 * RANGE, 2 * RANGE]);
    return rawBox(mapBox(this.frame, bounds.box), this.steepness > 1 ? band : MARGIN);
  }

  valueAt(point: Vector, reach: number): number {
    return this.run(DISTANCE, point, reach);
  }

  leastAt(point: Vector, reach: number): number {
    const free = Math.max(reach, this.field.version.firstBand * this.factor);
    const value = this.run(DISTANCE, point, free);
    return value === Infinity ? free : value;
  }

  probe(point: Vector, reach = FARTHEST): Probe {
    const { answer } = machine().evaluator;
    const value = this.run(GRADIENT, point, reach);
    const isCapped = this.field.wasCapped || value === Infinity;
    if (isCapped) return { value, gradient: NO_OFFSET, isCapped };
    for (let i = 0; i < NUDGES.length && !answer[1] && !answer[2] && !answer[3]; i++)
      this.run(GRADIENT, add(point, NUDGES[i]), FARTHEST);
    const { words } = this;
    const factor = this.factor / UNIT;
    const gradient = new Offset(
      (words[3] * answer[1] + words[6] * answer[2] + words[9] * answer[3]) * factor,
      (words[4] * answer[1] + words[7] * answer[2] + words[10] * answer[3]) * factor,
      (words[5] * answer[1] + words[8] * answer[2] + words[11] * answer[3]) * factor,
    );
    return { value, gradient, isCapped };
  }

  materialAt(point: Vector): string | undefined {
    const { palette } = this.field.version.outline;
    if (palette.length === 1) return undefined;
    const value = this.run(TAGS, point, FARTHEST);
    if (this.field.wasCapped || value === Infinity) return undefined;
    return palette[machine().evaluator.answer[1] / UNIT];
  }

  nearest(point: Vector, radius: number): Near | undefined {
    return nearestSurface(this, point, radius);
  }

  witness(point: Vector): Near | undefined {
    return surfaceBelow(this, point, this.probe(point));
  }

  private run(mode: number, point: Vector, reach: number): number {
    const { words, factor } = this;
    const x = point[0] - words[0];
    const y = point[1] - words[1];
    const z = point[2] - words[2];
    const value = this.field.run(
      mode,
      Math.round(words[3] * x + words[4] * y + words[5] * z),
      Math.round(words[6] * x + words[7] * y + words[8] * z),
      Math.round(words[9] * x + words[10] * y + words[11] * z),
      (reach + 1) / factor,
    );
    return whole(value * factor);
  }
}
