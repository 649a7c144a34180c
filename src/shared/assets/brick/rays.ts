/** Where the lines of the sample lattice that run along one axis pass through a mesh. */
import type { Vector } from '../../geometry/vector';
import type { Triangles } from '../meshes/triangles';

/** A crossing is one integer: its place in these parts of a cell, doubled, plus 1 if it enters. */
const STEPS = 4096;

/** In cells. A longer lattice would overflow that integer. */
export const LONGEST_SIDE = 2 ** 17;

const turnOf = (crossing: number): number => (crossing & 1 ? 1 : -1);

export class Rays {
  /** Of the lines that meet the mesh, and of those among them that do not leave it as often as they enter. */
  readonly lines = { met: 0, leaking: 0 };
  /** Of the stretches within the solid, and of those among them that hold no sample. */
  readonly stretches = { all: 0, missed: 0 };

  private readonly columns: number;
  /** Line i's crossings lie from `starts[i]` to `starts[i + 1]`, in order. */
  private readonly starts: Int32Array;
  private readonly crossings: Int32Array;
  /** After each crossing: how often the line has entered, less how often it has left. */
  private readonly windings: Int32Array;

  /**
   * A line is named by (u, v), its place on the next axis and on the one after.
   * @param mesh In cells, and well within the lattice.
   */
  constructor(
    mesh: Triangles,
    size: Vector,
    private readonly axis: number,
  ) {
    this.columns = size[(axis + 1) % 3];
    const starts = (this.starts = new Int32Array(this.columns * size[(axis + 2) % 3] + 1));
    this.scan(mesh, (line) => starts[line]++);
    for (let line = 1; line < starts.length; line++) starts[line] += starts[line - 1];
    const crossings = (this.crossings = new Int32Array(starts.at(-1)!));
    this.scan(mesh, (line, crossing) => (crossings[--starts[line]] = crossing));
    this.windings = new Int32Array(crossings.length);
    for (let line = 0; line + 1 < starts.length; line++)
      if (starts[line] < starts[line + 1]) this.wind(starts[line], starts[line + 1]);
  }

  /** 1 if a sample is inside, -1 if it is outside, and 0 if its line leaks and cannot tell. */
  vote(u: number, v: number, along: number): number {
    const line = u + this.columns * v;
    const start = this.starts[line];
    const end = this.starts[line + 1];
    if (start === end) return -1;
    if (this.windings[end - 1] !== 0) return 0;
    const next = this.firstFrom(start, end, along);
    return next > start && this.windings[next - 1] !== 0 ? 1 : -1;
  }

  /** Where a triangle cuts the line between a sample and the next; across a hole, halfway. */
  crossingAfter(u: number, v: number, along: number): number {
    const line = u + this.columns * v;
    const next = this.firstFrom(this.starts[line], this.starts[line + 1], along);
    const place = next < this.starts[line + 1] ? (this.crossings[next] >> 1) / STEPS : Infinity;
    return place < along + 1 ? place : along + 0.5;
  }

  forEachCrossing(visit: (u: number, v: number, along: number) => void): void {
    const { starts, columns, crossings } = this;
    for (let line = 0; line + 1 < starts.length; line++) {
      for (let i = starts[line]; i < starts[line + 1]; i++)
        visit(line % columns, Math.floor(line / columns), (crossings[i] >> 1) / STEPS);
    }
  }

  private firstFrom(start: number, end: number, along: number): number {
    while (start < end) {
      const middle = (start + end) >> 1;
      if (this.crossings[middle] < 2 * STEPS * along) start = middle + 1;
      else end = middle;
    }
    return start;
  }

  private wind(start: number, end: number): void {
    const { crossings, windings, lines, stretches } = this;
    crossings.subarray(start, end).sort();
    let [winding, entered] = [0, 0];
    for (let i = start; i < end; i++) {
      const cell = Math.floor(crossings[i] / (2 * STEPS));
      if (winding === 0) entered = cell;
      windings[i] = winding += turnOf(crossings[i]);
      if (winding !== 0) continue;
      stretches.all++;
      if (cell === entered) stretches.missed++;
    }
    lines.met++;
    if (winding !== 0) lines.leaking++;
  }

  /**
   * An edge gives the same numbers in both of its triangles, and every range leaves out its upper
   * end, so a line through an edge or a vertex of a closed mesh is counted exactly once.
   */
  private scan(mesh: Triangles, found: (line: number, crossing: number) => void): void {
    const { positions: p, indices } = mesh;
    const [w, u, v] = [0, 1, 2].map((turn) => (this.axis + turn) % 3);
    // Of the edge that rises through the row, and of the one that falls.
    const [across, depths] = [new Float64Array(2), new Float64Array(2)];
    for (let first = 0; first < indices.length; first += 3) {
      const a = p[3 * indices[first] + v];
      const b = p[3 * indices[first + 1] + v];
      const c = p[3 * indices[first + 2] + v];
      for (let row = Math.ceil(Math.min(a, b, c)); row < Math.max(a, b, c); row++) {
        for (let k = 0; k < 3; k++) {
          const from = 3 * indices[first + k];
          const to = 3 * indices[first + ((k + 1) % 3)];
          const rises = p[from + v] <= row;
          if (rises === p[to + v] <= row) continue;
          const low = rises ? from : to;
          const high = rises ? to : from;
          const share = (row - p[low + v]) / (p[high + v] - p[low + v]);
          across[rises ? 0 : 1] = p[low + u] + share * (p[high + u] - p[low + u]);
          depths[rises ? 0 : 1] = p[low + w] + share * (p[high + w] - p[low + w]);
        }
        const enters = across[0] < across[1] ? 1 : 0;
        for (let column = Math.ceil(across[1 - enters]); column < across[enters]; column++) {
          const share = (column - across[0]) / (across[1] - across[0]);
          const depth = depths[0] + share * (depths[1] - depths[0]);
          found(column + this.columns * row, 2 * Math.floor(depth * STEPS) + enters);
        }
      }
    }
  }
}
