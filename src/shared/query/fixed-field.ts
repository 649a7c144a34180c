/** One solid's field in fixed point, in its own frame and `zoom` times as large. */
import { Outline } from '../document/outline';
import type { Creation } from '../document/schema';
import { boundsNear, boundsOf, boundsOfList } from '../field/analysis';
import type { Bounds } from '../field/bounds';
import type { Ball } from '../field/definition';
import type { FieldNode } from '../field/program';
import type { Tape } from '../field/tape';
import { log2, pow } from '../geometry/portable';
import { FARTHEST, METRE } from './answers';
import { costOf, Cubes, SHORT_TAPE } from './cubes';
import { listOf, machine } from './machine';
import { ballOf, traitsOf } from './traits';

/** Each band is this many times as wide as the one before. Most queries need only the first. */
const WIDENING = 4;

/** In raw units. */
const NARROWEST_BAND = METRE / 256;
/** A placement's distances can be half of its field's. */
const WIDEST_BAND = 2 * FARTHEST;

/** A short tape is exact a little past its band, so a reach that rounding has raised needs no wider one. */
const TRUSTED = 1 + 1 / 32;

/** Bounds are asked for just above powers of two. */
const ABOVE_POWER = 1.01;

/** In instructions. A heavier solid's bounds at a metre serve for all lower levels, which spares an edit those. */
const HEAVY = 512;

/** What holds for one version of the solid. */
class Version {
  readonly root: FieldNode | undefined;
  readonly steepness: number;
  readonly ball: Ball | undefined;
  /** If it is short enough to run everywhere. */
  readonly whole: Tape | undefined;
  /** In raw units. A band as wide as usual would hold too many small copies. */
  readonly firstBand: number = METRE;
  readonly bounds = new Map<number, Bounds>();

  constructor(
    readonly outline: Outline,
    zoom: number,
  ) {
    const root = (this.root = outline.root);
    const isLight = (root?.weight ?? 0) <= SHORT_TAPE;
    const tape = isLight && outline.tapeOf(outline.list.map((_, i) => i));
    this.whole = tape && costOf(tape) <= SHORT_TAPE ? tape : undefined;
    const { lipschitz = 1, isWarped = false, finestCopy = Infinity } = root ? traitsOf(root) : {};
    // A warp's factor holds within its bounds, and the way to them adds a slope of 1.
    this.steepness = Math.max(lipschitz, 1) + Number(isWarped);
    this.ball = root && root.weight <= HEAVY ? ballOf(root) : undefined;
    const widest = Math.max(WIDENING * finestCopy * zoom * METRE, NARROWEST_BAND);
    while (this.firstBand > widest) this.firstBand /= WIDENING;
  }
}

export class FixedField {
  version: Version;
  /** Whether the last value was only the farthest that could be measured. */
  wasCapped = false;

  private tiers: Cubes[] = [];

  /** Refuses a solid that does not compile, as `edit` does. */
  constructor(
    solid: Creation,
    readonly zoom: number,
  ) {
    this.version = new Version(new Outline(solid), zoom);
  }

  edit(solid: Creation): void {
    const { outline, firstBand } = this.version;
    const { cell, shapes, bounds } = outline.creation;
    if (solid.shapes === shapes && solid.cell === cell && solid.bounds === bounds) return;
    this.version = new Version(new Outline(solid, outline), this.zoom);
    if (this.version.firstBand !== firstBand) this.tiers = [];
  }

  /** In the creation's metres: they hold every point at which the field is at most `level`. */
  boundsAt(level: number): Bounds {
    const { root, bounds } = this.version;
    if (root && root.weight > HEAVY) level = Math.max(level, 1 / this.zoom);
    // Placements of many scales then share a few levels.
    const rounded = ABOVE_POWER * pow(2, Math.ceil(4 * log2(level / ABOVE_POWER)) / 4);
    if (!bounds.has(rounded)) {
      const isList = root?.kind === 'scope';
      bounds.set(
        rounded,
        isList ? boundsOfList(root, rounded, boundsNear) : boundsOf(root, rounded),
      );
    }
    return bounds.get(rounded)!;
  }

  /**
   * Gives the raw value, and leaves the mode's other planes in the evaluator. If the value is above
   * `reach`, it may give infinity instead.
   */
  run(mode: number, x: number, y: number, z: number, reach: number): number {
    const { whole, outline, firstBand } = this.version;
    const { tiers, zoom } = this;
    this.wasCapped = false;
    const { evaluator } = machine();
    if (whole) return evaluator.run(mode, listOf(whole, zoom), x, y, z);
    let passed = Infinity;
    for (let i = 0, band = firstBand; ; i++, band = Math.min(WIDENING * band, WIDEST_BAND)) {
      const list = (tiers[i] ??= new Cubes(band, zoom)).listAt(outline, x, y, z);
      if (!list) break;
      const value = evaluator.run(mode, list, x, y, z);
      if (Math.abs(value) <= TRUSTED * band) return value;
      if (value > 0 && reach <= TRUSTED * band) return Infinity;
      passed = Math.sign(value) * band;
      if (band === WIDEST_BAND) break;
    }
    this.wasCapped = true;
    return passed;
  }
}
