/**
 * Shortens a tape for a region of space.
 *
 * The promise: wherever in the region the field lies within `band` of zero, the short tape gives
 * the same bits and the same material; elsewhere it stays beyond the band, on the same side.
 *
 * A forward pass gives every instruction a range, from its value at the region's centre and its
 * Lipschitz factor. A backward pass gives it the values that must be exact for its consumer's to
 * be. An operand whose range misses those is dropped, or becomes a constant. Padding boxes by a
 * margin would not do: a chain of smooth blends has no fixed halo.
 */
import type { Box } from '../geometry/box';
import type { Vector } from '../geometry/vector';
import { LIMITS } from '../limits';
import { type Ball, type Interval, NO_TAG, type Side } from './definition';
import { FEW_INSTRUCTIONS, Flattener } from './flatten';
import { FEW_ROWS, narrowed } from './narrowing';
import { copiesReaching, dwarfs, localRegion, lowestOf, lowestOfShape, touches } from './reach';
import { round } from './seams/round';
import { TRACE_WORDS, TRACED_POINTS } from './simd-memory';
import {
  constant,
  FAR,
  type Frame,
  type Instruction,
  type Tape,
  tooManyInstructions,
} from './tape';
import { MINIMUM, MIXED, OTHER, SHAPE, TapeColumns } from './tape-columns';

export interface Regions {
  /** Up to `TRACED_POINTS` of them. */
  readonly centres: readonly Vector[];
  /** The ball in which a short tape must hold, with room to spare for rounding. */
  readonly radius: number;
  /** A region gets no tape if no surface passes through this smaller ball. Without it, all get one. */
  readonly surfaceRadius?: number;
  /** Whether the tapes will be evaluated, and so may leave no copies pending. */
  readonly complete: boolean;
}

/** Gives the value of every instruction at a few points. */
export interface Tracer {
  /** After `trace`: `TRACE_WORDS` for each instruction, in metres. */
  readonly traced: Float32Array | Float64Array;
  setPoint(lane: number, point: Vector): void;
  load(tape: Tape): unknown;
  trace(points: number): void;
}

type Blend = Extract<Instruction, { kind: 'blend' }>;
type Pending = Extract<Instruction, { kind: 'pending' }>;

/** Covers float32 rounding in a value, as a share of it. */
const ROUNDING = 1e-5;

/* eslint-disable-next-line @typescript-eslint/unbound-method -- Neither uses `this`. */
const { minOf, halo } = round;

export class Pruner {
  private readonly columns = new TapeColumns();
  // One entry for each instruction of the tape in hand.
  private readonly low = new Float64Array(LIMITS.instructions);
  private readonly high = new Float64Array(LIMITS.instructions);
  private readonly neededLow = new Float64Array(LIMITS.instructions);
  private readonly neededHigh = new Float64Array(LIMITS.instructions);
  private readonly skipped = new Uint8Array(LIMITS.instructions);
  /** For warps and pending copies: the region in their own frame. */
  private readonly localRegions = new Map<number, Box>();
  /** For warps: the region as their operand sees it. */
  private readonly warpedRegions = new Map<number, Ball>();

  private readonly a: Interval = { low: 0.5, high: 0.5 };
  private readonly b: Interval = { low: 0.5, high: 0.5 };
  private readonly needed: Interval = { low: 0.5, high: 0.5 };
  /** Whether the last backward pass left work for another: it listed copies, or dropped by bounds. */
  private unsettled = false;

  constructor(
    private readonly evaluator: Tracer,
    public band: number,
    public tie: number,
  ) {}

  /** A tape for each region, or none where it holds no surface. Replaces the evaluator's tape. */
  prune(tape: Tape, regions: Regions): (Tape | undefined)[] {
    const { evaluator } = this;
    regions.centres.forEach((centre, lane) => evaluator.setPoint(lane, centre));
    evaluator.load(tape);
    evaluator.trace(regions.centres.length);
    this.columns.read(tape);

    const root = tape.length - 1;
    const passes = regions.centres.map((centre, lane) => {
      if (regions.surfaceRadius !== undefined) {
        this.forward(tape, lane, centre, regions.surfaceRadius);
        if (this.low[root] > 0 || this.high[root] < 0) return undefined;
      }
      this.forward(tape, lane, centre, regions.radius);
      const short = this.backward(tape, { centre, radius: regions.radius }, regions.complete);
      return { tape: short, centre, again: this.unsettled };
    });
    return passes.map((pass) =>
      pass?.again ? this.prune(pass.tape, { ...regions, centres: [pass.centre] })[0] : pass?.tape,
    );
  }

  private forward(tape: Tape, lane: number, regionCentre: Vector, regionRadius: number): void {
    const { low, high, a, b } = this;
    const { form, start, factor, outer: outerSign, inner: innerSign } = this.columns;
    const { traced } = this.evaluator;
    // The region as the innermost warp sees it, and as each warp around that one does.
    let centre = regionCentre;
    let radius = regionRadius;
    const outer: [Vector, number][] = [];
    const hasPending = this.columns.firstPending < tape.length;

    for (let i = 0; i < tape.length; i++) {
      const at = i * TRACE_WORDS + lane;
      if (form[i] === SHAPE) {
        const value = traced[at];
        const spread = radius * factor[i] + Math.abs(value) * ROUNDING;
        low[i] = value - spread;
        high[i] = value + spread;
        // In a large region, a need for depths that no solid has would list copies from far away.
        if (hasPending) low[i] = Math.max(low[i], lowestOfShape(tape[i]));
        continue;
      }
      if (form[i] === MINIMUM) {
        const first = start[i - 1] - 1;
        const bLow = innerSign[i] > 0 ? low[i - 1] : -high[i - 1];
        const bHigh = innerSign[i] > 0 ? high[i - 1] : -low[i - 1];
        if (outerSign[i] > 0) {
          low[i] = minOf(low[first], bLow, factor[i]);
          high[i] = minOf(high[first], bHigh, factor[i]);
        } else {
          low[i] = -minOf(-low[first], bHigh, factor[i]);
          high[i] = -minOf(-high[first], bLow, factor[i]);
        }
        continue;
      }
      const step = tape[i];
      switch (step.kind) {
        case 'shape':
          break;
        case 'blend':
          this.readRange(start[i - 1] - 1, a);
          this.readRange(i - 1, b);
          step.detail.definition.forward(a, b, step.detail);
          this.setRange(i, a);
          break;
        case 'offset':
          this.readRange(i - 1, a);
          step.detail.definition.forward(a, step.detail.fields);
          this.setRange(i, a);
          break;
        case 'constant':
          low[i] = high[i] = step.data[0];
          break;
        case 'pending':
          this.locate(i, step.detail.frame, centre, radius);
          low[i] = lowestOf(step.detail.node, step.detail.frame.scale);
          high[i] = FAR;
          break;
        case 'enter': {
          const { node, frame } = step.detail;
          outer.push([centre, radius]);
          const stretch = node.definition.lipschitz(
            node.fields,
            this.locate(i, frame, centre, radius),
          );
          const farthest = node.definition.farthest?.(node.fields) ?? Infinity;
          radius = Math.min(radius * stretch, radius + 2 * farthest * frame.scale);
          centre = [traced[at], traced[at + TRACED_POINTS], traced[at + 2 * TRACED_POINTS]];
          this.warpedRegions.set(i, { centre, radius });
          break;
        }
        case 'leave':
          [centre, radius] = outer.pop()!;
          this.readRange(i - 1, a);
          this.setRange(i, a);
      }
    }
  }

  /** Walks from the result to the leaves, so it collects the short tape back to front. */
  private backward(tape: Tape, region: Ball, complete: boolean): Tape {
    const { low, high, neededLow, neededHigh, skipped, needed } = this;
    const { form, start, material } = this.columns;
    const kept: Instruction[] = [];
    const regions = [region];
    const root = tape.length - 1;
    neededLow[root] = -this.band;
    neededHigh[root] = this.band;
    skipped.fill(0, 0, tape.length);
    this.unsettled = false;

    for (let i = root; i >= 0; i--) {
      if (skipped[i]) {
        i = start[i];
        continue;
      }
      const step = tape[i];
      if (form[i] === OTHER && step.kind === 'enter') {
        kept.push(step);
        regions.pop();
        continue;
      }
      const isAbove = low[i] > neededHigh[i];
      const isBelow = !isAbove && high[i] < neededLow[i];
      if (isAbove || isBelow || (form[i] === OTHER && this.isOutOfReach(step, i))) {
        kept.push(constant(isBelow ? -FAR : FAR, Math.max(material[i], NO_TAG)));
        i = start[i];
      } else if (form[i] === SHAPE && step.rows > FEW_ROWS) {
        kept.push(narrowed(step, regions.at(-1)!, Math.max(neededHigh[i], -neededLow[i])));
      } else if (form[i] !== OTHER) {
        if (form[i] === SHAPE || this.passThroughMinimum(i)) kept.push(step);
      } else {
        needed.low = neededLow[i];
        needed.high = neededHigh[i];
        if (step.kind === 'pending') this.list(step, i, complete, kept);
        else if (step.kind !== 'blend' || this.passThrough(step, i)) kept.push(step);
        if (step.kind === 'offset') step.detail.definition.backward(needed, step.detail.fields);
        if (step.kind === 'offset' || step.kind === 'leave') this.setNeeded(i - 1, needed);
        if (step.kind === 'leave') regions.push(this.warpedRegions.get(start[i])!);
      }
    }
    return kept.reverse();
  }

  /** Hands `needed` on to a blend's operands. False if one of them alone is the result. */
  private passThrough({ detail }: Blend, i: number): boolean {
    const { definition } = detail;
    const { a, b, needed, low } = this;
    const { start, material } = this.columns;
    const [first, second] = [start[i - 1] - 1, i - 1];
    this.readRange(first, a);
    this.readRange(second, b);
    // No value lies below its range, and an `xor` would turn a need for such values upward.
    needed.low = Math.max(needed.low, low[i]);
    definition.backward(a, b, needed, detail, this.tie);
    if (definition.exposes && material[second] === MIXED) b.low = Math.min(b.low, low[second]);

    const onlyFirst = this.sideOf(second, b) === definition.ignores;
    if (onlyFirst || (definition.adds && this.sideOf(first, a) === 'above')) {
      this.skipped[onlyFirst ? second : first] = 1;
      this.setNeeded(onlyFirst ? first : second, needed);
      return false;
    }
    // A cut shows the material from deep inside, which is decided by comparing exact depths.
    if (definition.exposes && material[first] === MIXED) a.low = Math.min(a.low, low[first]);
    this.setNeeded(first, a);
    this.setNeeded(second, b);
    return true;
  }

  /** The same for a signed minimum, with no object touched. Nearly all of a long tape comes this way. */
  private passThroughMinimum(i: number): boolean {
    const { low, high, neededLow, neededHigh, columns } = this;
    const second = i - 1;
    const first = columns.start[second] - 1;
    const width = columns.factor[i];
    const adds = columns.outer[i] > 0;
    const isUpright = columns.inner[i] > 0;
    // As arguments of the minimum.
    const aLow = adds ? low[first] : -high[first];
    const aHigh = adds ? high[first] : -low[first];
    const bLow = isUpright ? low[second] : -high[second];
    const bHigh = isUpright ? high[second] : -low[second];
    const least = adds ? neededLow[i] : -neededHigh[i];
    const most = adds ? neededHigh[i] : -neededLow[i];
    const isMixed = !adds && columns.material[second] === MIXED;

    const bMost = Math.min(aHigh + width, most + halo(aLow - most, width));
    const onlyFirst = bLow > bMost && (isUpright || !isMixed);
    const aMost = onlyFirst ? Infinity : Math.min(bHigh + width, most + halo(bLow - most, width));
    if (onlyFirst || (adds && aLow > aMost)) {
      const kept = onlyFirst ? first : second;
      this.skipped[onlyFirst ? second : first] = 1;
      neededLow[kept] = neededLow[i];
      neededHigh[kept] = neededHigh[i];
      return false;
    }
    neededLow[first] = adds ? least : -aMost;
    neededHigh[first] = adds ? aMost : -least;
    neededLow[second] = isUpright ? least : -bMost;
    neededHigh[second] = isUpright ? bMost : -least;
    if (isMixed) neededLow[second] = Math.min(neededLow[second], low[second]);
    if (!adds && columns.material[first] === MIXED)
      neededLow[first] = Math.min(neededLow[first], low[first]);
    return true;
  }

  /** Far from its axis a warp's Lipschitz factor outgrows its distance, so only bounds can drop it. */
  private isOutOfReach(step: Instruction, i: number): boolean {
    if (step.kind !== 'leave') return false;
    const { node, frame } = step.detail;
    const region = this.localRegions.get(this.columns.start[i])!;
    if (touches(node, this.neededHigh[i] / frame.scale, region)) return false;
    return (this.unsettled = true);
  }

  /** Keeps the copies that reach the region, unless a smaller region would do much better. */
  private list(step: Pending, i: number, complete: boolean, kept: Instruction[]): void {
    const { node, frame } = step.detail;
    if (this.needed.high > FAR / 2 && this.columns.firstPending < i) {
      // What is needed of these depends on the range of earlier copies, so those go first.
      kept.push(step);
      this.unsettled ||= complete;
      return;
    }
    const region = this.localRegions.get(i)!;
    const copies = copiesReaching(node, this.needed.high / frame.scale, region);
    const few = copies.count * node.child.weight <= FEW_INSTRUCTIONS;
    const fits = kept.length + 2 * copies.count <= LIMITS.instructions;
    if (!few && !complete && !(fits && dwarfs(node, region))) {
      kept.push(step);
      return;
    }
    const flattener = new Flattener(this.tie);
    if (!fits) throw tooManyInstructions();
    if (copies.count === 0) flattener.tape.push(constant(FAR));
    flattener.addCopies(node, frame, copies.list());
    for (const listed of flattener.tape.reverse()) kept.push(listed);
    this.unsettled = true;
  }

  private locate(i: number, frame: Frame, centre: Vector, radius: number): Box {
    const region = localRegion(frame, centre, radius);
    this.localRegions.set(i, region);
    return region;
  }

  private sideOf(i: number, needed: Interval): Side | undefined {
    if (this.low[i] > needed.high) return 'above';
    return this.high[i] < needed.low ? 'below' : undefined;
  }

  private readRange(i: number, range: Interval): void {
    range.low = this.low[i];
    range.high = this.high[i];
  }

  private setRange(i: number, range: Interval): void {
    this.low[i] = range.low;
    this.high[i] = range.high;
  }

  private setNeeded(i: number, needed: Interval): void {
    this.neededLow[i] = needed.low;
    this.neededHigh[i] = needed.high;
  }
}
