/** One solid's field in fixed point, in its own frame and `zoom` times as large. */
import { Outline } from '../document/outline';
import type { Creation } from '../document/schema';
import { boundsNear, boundsOf, boundsOfList, lipschitzOf } from '../field/analysis';
import type { Bounds } from '../field/bounds';
import type { FieldNode } from '../field/program';
import type { Tape } from '../field/tape';
import { sizeOf } from '../geometry/box';
import { log2, pow } from '../geometry/portable';
import { FARTHEST, METRE } from './answers';
import { costOf, Cubes, LoadedTape, SHORT_TAPE } from './cubes';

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

/** In metres: the size of the smallest thing of which it has too many copies to list at once. */
function finestCopyOf(tape: Tape): number {
  let finest = Infinity;
  for (const step of tape) {
    if (step.kind !== 'pending') continue;
    const { node, frame } = step.detail;
    const bounds = boundsNear(node.child, 0);
    if (bounds.state === 'bounded')
      finest = Math.min(finest, frame.scale * Math.max(...sizeOf(bounds.box)));
  }
  return finest;
}

/** What holds for one version of the solid. */
class Version {
  readonly root: FieldNode | undefined;
  readonly steepness: number;
  /** If it is short enough to run everywhere. */
  readonly whole: LoadedTape | undefined;
  /** In raw units. A band as wide as usual would hold too many small copies. */
  readonly firstBand: number = METRE;
  readonly bounds = new Map<number, Bounds>();

  constructor(
    readonly outline: Outline,
    zoom: number,
  ) {
    this.root = outline.root;
    const tape = outline.tapeOf(outline.list.map((_, i) => i));
    this.whole = costOf(tape) <= SHORT_TAPE ? new LoadedTape(tape) : undefined;
    // A warp's factor holds within its bounds, and the way to them adds a slope of 1.
    const isWarped = tape.some(({ kind }) => kind === 'enter');
    this.steepness = Math.max(lipschitzOf(this.root), 1) + Number(isWarped);
    const widest = Math.max(WIDENING * finestCopyOf(tape) * zoom * METRE, NARROWEST_BAND);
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
    if (whole) return whole.run(mode, zoom, x, y, z);
    let passed = Infinity;
    for (let i = 0, band = firstBand; ; i++, band = Math.min(WIDENING * band, WIDEST_BAND)) {
      const tape = (tiers[i] ??= new Cubes(band, zoom)).tapeAt(outline, x, y, z);
      if (!tape) break;
      const value = tape.run(mode, zoom, x, y, z);
      if (Math.abs(value) <= TRUSTED * band) return value;
      if (value > 0 && reach <= TRUSTED * band) return Infinity;
      passed = Math.sign(value) * band;
      if (band === WIDEST_BAND) break;
    }
    this.wasCapped = true;
    return passed;
  }
}
