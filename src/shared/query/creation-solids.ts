/** A creation's solids, compiled for queries and kept from one edit to the next. */
import { aboutDivision, type Division, divisionsOf, isUnbaked } from '../document/bake-groups';
import type { Glazed } from '../document/glass-solids';
import { paletteOf } from '../document/palette';
import { type Affine, compose } from '../geometry/affine';
import { type Placing, placingOf } from '../mesh/unbaked/placing';
import { Refusal } from '../refusal';
import { FieldPart } from './field-part';
import { FixedField } from './fixed-field';
import { MeshPart } from './mesh-part';
import type { Part } from './part';

class Solid {
  /** Why it has no parts, if it does not compile. */
  fault: string | undefined;
  /** The bake group that it moves with: its own, unless it is that one's glass. */
  carrier: string | undefined;

  private division!: Division;
  private placing: Placing | undefined;
  /** By zoom. */
  private readonly fields = new Map<number, FixedField>();

  get group(): string | undefined {
    return this.division.group;
  }

  edit(division: Division): void {
    this.division = division;
    this.fault = this.placing = undefined;
    this.attempt(() => {
      if (isUnbaked(division.solid)) this.placing = placingOf(division.solid);
    });
  }

  partsOf(placement: number, frame: Affine): Part[] {
    const { placing, division } = this;
    const name = { placement, solid: division.group };
    if (!placing) return this.attempt(() => [new FieldPart(name, frame, this.fieldAt)]) ?? [];
    const material = paletteOf(division.solid.shapes).at(-1);
    return placing.copies.map(
      (copy) => new MeshPart(name, compose(frame, copy), placing.triangles, material),
    );
  }

  private readonly fieldAt = (zoom: number): FixedField => {
    const field = this.fields.get(zoom) ?? new FixedField(this.division.solid, zoom);
    this.fields.set(zoom, field);
    field.edit(this.division.solid);
    return field;
  };

  private attempt<T>(work: () => T): T | undefined {
    try {
      return this.fault === undefined ? work() : undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.fault = aboutDivision(this.division, error.message);
      return undefined;
    }
  }
}

export class CreationSolids {
  readonly solids: readonly Solid[];

  /** @param earlier Gives up its solids. */
  constructor(
    readonly creation: Glazed,
    earlier?: CreationSolids,
  ) {
    const { glass, ...plain } = creation;
    const divisions = divisionsOf(creation);
    const carriers = new Set((glass ? divisionsOf(plain) : divisions).map(({ group }) => group));
    let carrier: string | undefined;
    this.solids = divisions.map((division) => {
      const solid = earlier?.solids.find(({ group }) => group === division.group) ?? new Solid();
      // A group's glass follows it in the list.
      if (carriers.has(division.group)) carrier = division.group;
      solid.carrier = carrier;
      solid.edit(division);
      return solid;
    });
  }

  get faults(): string[] {
    return this.solids.flatMap(({ fault }) => fault ?? []);
  }
}
