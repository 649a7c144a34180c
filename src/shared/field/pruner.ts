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
import { type Interval, NO_TAG, type Side } from './definition';
import { FEW_INSTRUCTIONS, Flattener } from './flatten';
import { localRegion, Reach } from './reach';
import type { SimdEvaluator } from './simd-evaluator';
import { TRACE_WORDS, TRACED_POINTS } from './simd-memory';
import {
  constant,
  FAR,
  type Frame,
  type Instruction,
  type Tape,
  tooManyInstructions,
} from './tape';

export interface Regions {
  /** Up to `TRACED_POINTS` of them. */
  readonly centres: readonly Vector[];
  /** The ball in which a short tape must hold, with room to spare for rounding. */
  readonly radius: number;
  /** A region gets no tape if no surface passes through this smaller ball. */
  readonly surfaceRadius: number;
  /** Whether the tapes will be evaluated, and so may leave no copies pending. */
  readonly complete: boolean;
}

type Blend = Extract<Instruction, { kind: 'blend' }>;
type Pending = Extract<Instruction, { kind: 'pending' }>;

/** More than one material, as far as the forward pass can tell. */
const MIXED = -1;

/** Covers float32 rounding in a value, as a share of it. */
const ROUNDING = 1e-5;

export class Pruner {
  // One entry for each instruction of the tape in hand.
  private readonly low = new Float64Array(LIMITS.instructions);
  private readonly high = new Float64Array(LIMITS.instructions);
  private readonly neededLow = new Float64Array(LIMITS.instructions);
  private readonly neededHigh = new Float64Array(LIMITS.instructions);
  /** The first instruction of the expression that ends here. */
  private readonly start = new Int32Array(LIMITS.instructions);
  private readonly material = new Int32Array(LIMITS.instructions);
  private readonly skipped = new Uint8Array(LIMITS.instructions);
  /** For warps and pending copies: the region in their own frame. */
  private readonly localRegions = new Map<number, Box>();

  private readonly a: Interval = { low: 0.5, high: 0.5 };
  private readonly b: Interval = { low: 0.5, high: 0.5 };
  private readonly needed: Interval = { low: 0.5, high: 0.5 };
  private readonly reach = new Reach();
  /** Whether the last backward pass left work for another: it listed copies, or dropped by bounds. */
  private unsettled = false;
  private firstPending = 0;

  constructor(
    private readonly evaluator: SimdEvaluator,
    private readonly band: number,
    private readonly tie: number,
  ) {}

  /** A tape for each region, or none where it holds no surface. Replaces the evaluator's tape. */
  prune(tape: Tape, regions: Regions): (Tape | undefined)[] {
    const { evaluator } = this;
    regions.centres.forEach((centre, lane) => evaluator.setPoint(lane, centre));
    evaluator.load(tape);
    evaluator.trace(regions.centres.length);

    const root = tape.length - 1;
    const passes = regions.centres.map((centre, lane) => {
      this.forward(tape, lane, centre, regions.surfaceRadius);
      if (this.low[root] > 0 || this.high[root] < 0) return undefined;
      this.forward(tape, lane, centre, regions.radius);
      return { tape: this.backward(tape, regions.complete), centre, again: this.unsettled };
    });
    return passes.map((pass) =>
      pass?.again ? this.prune(pass.tape, { ...regions, centres: [pass.centre] })[0] : pass?.tape,
    );
  }

  private forward(tape: Tape, lane: number, regionCentre: Vector, regionRadius: number): void {
    const { low, high, start, material, a, b } = this;
    const { traced } = this.evaluator;
    // The region as the innermost warp sees it, and as each warp around that one does.
    let centre = regionCentre;
    let radius = regionRadius;
    const outer: [Vector, number][] = [];
    this.firstPending = tape.length;

    for (let i = 0; i < tape.length; i++) {
      const step = tape[i];
      const at = i * TRACE_WORDS + lane;
      start[i] = i;
      switch (step.kind) {
        case 'shape': {
          const value = traced[at];
          const spread = radius * step.detail.definition.lipschitz + Math.abs(value) * ROUNDING;
          low[i] = value - spread;
          high[i] = value + spread;
          material[i] = step.detail.material;
          break;
        }
        case 'blend': {
          const { definition, seam } = step.detail;
          const first = start[i - 1] - 1;
          this.readRange(first, a);
          this.readRange(i - 1, b);
          definition.forward(a, b, seam);
          const own = material[i - 1];
          const keeps = own === material[first] || (own === NO_TAG && !definition.adds);
          this.setResult(i, a, start[first], keeps ? material[first] : MIXED);
          break;
        }
        case 'offset':
          this.readRange(i - 1, a);
          step.detail.definition.forward(a, step.detail.fields);
          this.setResult(i, a, start[i - 1], material[i - 1]);
          break;
        case 'constant':
          low[i] = high[i] = step.data[0];
          material[i] = step.detail.material;
          break;
        case 'pending':
          this.locate(i, step.detail.frame, centre, radius);
          this.firstPending = Math.min(this.firstPending, i);
          low[i] = -FAR;
          high[i] = FAR;
          material[i] = MIXED;
          break;
        case 'enter': {
          const { node, frame } = step.detail;
          outer.push([centre, radius]);
          radius *= node.definition.lipschitz(node.fields, this.locate(i, frame, centre, radius));
          centre = [traced[at], traced[at + TRACED_POINTS], traced[at + 2 * TRACED_POINTS]];
          break;
        }
        case 'leave':
          [centre, radius] = outer.pop()!;
          this.readRange(i - 1, a);
          this.setResult(i, a, start[i - 1] - 1, material[i - 1]);
      }
    }
  }

  /** Walks from the result to the leaves, so it collects the short tape back to front. */
  private backward(tape: Tape, complete: boolean): Tape {
    const { neededLow, neededHigh, start, skipped, needed } = this;
    const kept: Instruction[] = [];
    const root = tape.length - 1;
    neededLow[root] = -this.band;
    neededHigh[root] = this.band;
    skipped.fill(0, 0, tape.length);
    this.unsettled = false;

    for (let i = root; i >= 0; i--) {
      const step = tape[i];
      if (step.kind === 'enter') {
        kept.push(step);
        continue;
      }
      needed.low = neededLow[i];
      needed.high = neededHigh[i];
      const side = this.sideOf(i, needed) ?? (this.isOutOfReach(step, i) ? 'above' : undefined);
      if (skipped[i] || side) {
        const material = Math.max(this.material[i], NO_TAG);
        if (!skipped[i]) kept.push(constant(side === 'above' ? FAR : -FAR, material));
        i = start[i];
      } else if (step.kind === 'blend') {
        if (this.passThrough(step, i)) kept.push(step);
      } else if (step.kind === 'pending') {
        this.list(step, i, complete, kept);
      } else {
        if (step.kind === 'offset') step.detail.definition.backward(needed, step.detail.fields);
        if (step.kind === 'offset' || step.kind === 'leave') this.setNeeded(i - 1, needed);
        kept.push(step);
      }
    }
    return kept.reverse();
  }

  /** Hands `needed` on to a blend's operands. False if one of them alone is the result. */
  private passThrough({ detail: { definition, seam } }: Blend, i: number): boolean {
    const { a, b, needed, material, low } = this;
    const [first, second] = [this.start[i - 1] - 1, i - 1];
    this.readRange(first, a);
    this.readRange(second, b);
    definition.backward(a, b, needed, seam, this.tie);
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

  /** Far from its axis a warp's Lipschitz factor outgrows its distance, so only bounds can drop it. */
  private isOutOfReach(step: Instruction, i: number): boolean {
    if (step.kind !== 'leave' || this.skipped[i]) return false;
    const { node, frame } = step.detail;
    const region = this.localRegions.get(this.start[i])!;
    if (this.reach.touches(node, this.needed.high / frame.scale, region)) return false;
    return (this.unsettled = true);
  }

  /** Keeps the copies that reach the region, unless a smaller region would do much better. */
  private list(step: Pending, i: number, complete: boolean, kept: Instruction[]): void {
    const { node, frame } = step.detail;
    if (this.needed.high > FAR / 2 && this.firstPending < i) {
      // What is needed of these depends on the range of earlier copies, so those go first.
      kept.push(step);
      this.unsettled ||= complete;
      return;
    }
    const region = this.localRegions.get(i)!;
    const copies = this.reach.copies(node, this.needed.high / frame.scale, region);
    const few = copies.count * node.child.weight <= FEW_INSTRUCTIONS;
    const fits = kept.length + 2 * copies.count <= LIMITS.instructions;
    if (!few && !complete && !(fits && this.reach.dwarfs(node, region))) {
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

  private setResult(i: number, range: Interval, start: number, material: number): void {
    this.low[i] = range.low;
    this.high[i] = range.high;
    this.start[i] = start;
    this.material[i] = material;
  }

  private setNeeded(i: number, needed: Interval): void {
    this.neededLow[i] = needed.low;
    this.neededHigh[i] = needed.high;
  }
}
