import { type BrickSamples, SAMPLES, STRIDE } from './brick-samples';

const MOST = 3 * SAMPLES;
const BISECTIONS = 7;

/**
 * Where the surface crosses a brick's edges, and its normal there. Each answer depends on its edge
 * alone, so two bricks that share an edge agree to the bit.
 */
export class Crossings {
  count = 0;
  /** The sample at which each crossing's edge starts, and the edge's axis. */
  readonly sample = new Int16Array(MOST);
  readonly axis = new Uint8Array(MOST);
  /** How far along its edge, from 0 to 1. */
  readonly along = new Float64Array(MOST);
  /** Three for each, of unit length. */
  readonly normals = new Float64Array(3 * MOST);

  /** At `3·sample + axis`: the edge's crossing, or -1. */
  private readonly ofEdge = new Int16Array(MOST).fill(-1);
  // The crossings that need a search, each with the bracket that holds its root.
  private readonly hard = new Int16Array(MOST);
  private readonly from = new Float64Array(MOST);
  private readonly to = new Float64Array(MOST);
  private readonly valueFrom = new Float64Array(MOST);
  private readonly valueTo = new Float64Array(MOST);

  constructor(private readonly samples: BrickSamples) {}

  clear(): void {
    for (let i = 0; i < this.count; i++) this.ofEdge[3 * this.sample[i] + this.axis[i]] = -1;
    this.count = 0;
  }

  /** The number of an edge's crossing, which is added if it is new. */
  on(sample: number, axis: number): number {
    const known = this.ofEdge[3 * sample + axis];
    if (known >= 0) return known;
    this.sample[this.count] = sample;
    this.axis[this.count] = axis;
    return (this.ofEdge[3 * sample + axis] = this.count++);
  }

  /** Sets one of the evaluator's points to a place along a crossing's edge. */
  place(point: number, crossing: number, along: number): void {
    const axis = this.axis[crossing];
    const sample = this.sample[crossing];
    this.samples.place(
      point,
      sample,
      axis === 0 ? along : 0,
      axis === 1 ? along : 0,
      axis === 2 ? along : 0,
    );
  }

  solve(): void {
    const hardCount = this.interpolate();
    if (hardCount > 0) this.search(hardCount);
  }

  /** Settles the edges along which the field is nearly straight, and returns how many are left. */
  private interpolate(): number {
    const { samples, along, count } = this;
    for (let i = 0; i < count; i++) {
      const start = samples.value(this.sample[i]);
      along[i] = start / (start - samples.value(this.sample[i] + STRIDE[this.axis[i]]));
      this.place(i, i, along[i]);
    }
    samples.evaluator.run('gradient', count);

    let hardCount = 0;
    for (let i = 0; i < count; i++) {
      const start = samples.value(this.sample[i]);
      const end = samples.value(this.sample[i] + STRIDE[this.axis[i]]);
      const slope = this.slopeAt(i, i);
      const step = samples.answer(i) / slope;
      if (Math.abs(step) < 0.05 && Math.abs(slope - (end - start)) < 0.3 * Math.abs(end - start)) {
        along[i] = Math.min(Math.max(along[i] - step, 0), 1);
        this.readNormal(i, i);
      } else {
        this.hard[hardCount] = i;
        this.from[hardCount] = 0;
        this.to[hardCount] = 1;
        this.valueFrom[hardCount] = start;
        this.valueTo[hardCount++] = end;
      }
    }
    return hardCount;
  }

  /** By bisection, which finds a change of sign. Newton's method also finds where solids touch. */
  private search(count: number): void {
    const { samples, hard, from, to, valueFrom, valueTo, along } = this;
    for (let round = 0; round < BISECTIONS; round++) {
      for (let i = 0; i < count; i++) this.place(i, hard[i], (from[i] + to[i]) / 2);
      samples.evaluator.run('distance', count);
      for (let i = 0; i < count; i++) {
        const value = samples.answer(i);
        const beforeRoot = value < 0 === valueFrom[i] < 0;
        (beforeRoot ? from : to)[i] = (from[i] + to[i]) / 2;
        (beforeRoot ? valueFrom : valueTo)[i] = value;
      }
    }
    for (let i = 0; i < count; i++) {
      along[hard[i]] = from[i] + ((to[i] - from[i]) * valueFrom[i]) / (valueFrom[i] - valueTo[i]);
      this.place(i, hard[i], along[hard[i]]);
    }
    samples.evaluator.run('gradient', count);
    for (let i = 0; i < count; i++) {
      const polished = along[hard[i]] - samples.answer(i) / this.slopeAt(i, hard[i]);
      if (polished >= from[i] && polished <= to[i]) along[hard[i]] = polished;
      this.readNormal(i, hard[i]);
    }
  }

  private slopeAt(point: number, crossing: number): number {
    const { gradientX, gradientY, gradientZ } = this.samples.evaluator;
    const axis = this.axis[crossing];
    return axis === 0 ? gradientX[point] : axis === 1 ? gradientY[point] : gradientZ[point];
  }

  /** Where the gradient vanishes, the edge's own direction out of the solid stands in. */
  private readNormal(point: number, crossing: number): void {
    const { evaluator } = this.samples;
    const x = evaluator.gradientX[point];
    const y = evaluator.gradientY[point];
    const z = evaluator.gradientZ[point];
    const size = Math.sqrt(x * x + y * y + z * z);
    const inverse = 1 / size;
    const at = 3 * crossing;
    if (size > 0 && size < Infinity) {
      this.normals[at] = x * inverse;
      this.normals[at + 1] = y * inverse;
      this.normals[at + 2] = z * inverse;
    } else {
      this.normals.fill(0, at, at + 3);
      this.normals[at + this.axis[crossing]] =
        this.samples.value(this.sample[crossing]) < 0 ? 1 : -1;
    }
  }
}
