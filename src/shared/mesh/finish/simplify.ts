/** Simplifies several solids together, so that a budget of triangles leaves them all equally true. */
import type { Work } from '../../work';
import { clamp } from '../../geometry/vector';
import { triangleCount } from '../chunk';
import type { Solid } from '../join';
import { Simplifier } from './simplifier';

export interface Subject {
  /** As the lattice made it, or with its borders cut. */
  readonly solid: Solid;
  readonly cell: number;
  /** How often its triangles count. */
  readonly copies: number;
  /** The most by which a copy enlarges it, and so its error. */
  readonly scale: number;
}

/** Simplifying stops at whichever comes first. */
export interface Goal {
  /** In metres, after scaling. */
  readonly error?: number;
  readonly triangles?: number;
}

export interface Simplified {
  readonly solid: Solid;
  /** In metres, after scaling: how far it and the subject lie from each other, as measured. */
  readonly error: number;
}

/** The first tolerance, as a share of a cell, or of the error that is allowed. */
const FIRST = { cells: 0.01, error: 0.4 };

/** The tolerance grows when a sweep leaves this share of the triangles, and slowly near the goal. */
const STALLED = 0.95;
const GROWTH = { least: 1.15, most: 2.5 };

/** Collapses are checked at fewer places than the result is, so they get this share of the error. */
const CAUTION = 0.75;

/** In cells: no solid is larger. */
const WIDEST = 2 ** 19;

/** Each of its results has no more triangles than the last. */
export class Simplification {
  private readonly simplifiers: Simplifier[];
  private tolerance: number;

  constructor(private readonly subjects: readonly Subject[]) {
    this.simplifiers = subjects.map(({ solid, cell }) => new Simplifier(solid, cell));
    this.tolerance = subjects.reduce(
      (least, { cell, scale }) => Math.min(least, FIRST.cells * cell * scale),
      Infinity,
    );
  }

  /** It yields between sweeps. Without a limit on the error, it goes as far as topology allows. */
  *toward({ error = Infinity, triangles }: Goal): Work<void> {
    const { subjects, simplifiers } = this;
    const last = subjects.reduce(
      (most, each) => Math.max(most, WIDEST * each.cell * each.scale),
      0,
    );
    const limit = Math.min(CAUTION * error, last);
    const wanted = triangles ?? 0;
    let count = simplifiers.reduce((sum, each, i) => sum + each.triangles * subjects[i].copies, 0);
    if (triangles === undefined) this.tolerance = FIRST.error * limit;
    while (count > wanted) {
      const [tolerance, atFirst] = [Math.min(this.tolerance, limit), count];
      const isLate = tolerance > limit / 2;
      for (const [i, simplifier] of simplifiers.entries()) {
        const [{ copies, scale }, before] = [subjects[i], simplifier.triangles];
        simplifier.sweep(tolerance / scale, before - (count - wanted) / copies, isLate);
        count -= (before - simplifier.triangles) * copies;
        yield;
      }
      if (tolerance === limit && count === atFirst) break;
      if (tolerance < limit && count > STALLED * atFirst && count > wanted)
        this.tolerance *= clamp(Math.sqrt(count / wanted), GROWTH.least, GROWTH.most);
    }
  }

  results(): Simplified[] {
    const { subjects, simplifiers } = this;
    return simplifiers.map((simplifier, i) => {
      const solid = simplifier.result();
      const isSame = triangleCount([solid]) === triangleCount([subjects[i].solid]);
      return { solid, error: isSame ? 0 : subjects[i].scale * simplifier.errorOf(solid) };
    });
  }
}

function* once(subjects: readonly Subject[], goal: Goal): Work<Simplified[]> {
  const simplification = new Simplification(subjects);
  yield* simplification.toward(goal);
  return simplification.results();
}

/** The measured errors are within the goal's: a solid that strays farther is done again, more finely. */
export function* simplify(subjects: readonly Subject[], goal: Goal): Work<Simplified[]> {
  const { error: allowed = Infinity } = goal;
  const results = yield* once(subjects, goal);
  for (const [i, subject] of subjects.entries()) {
    for (let error = allowed; results[i].error > allowed;) {
      error *= 0.95 * Math.max(allowed / results[i].error, 0.5);
      [results[i]] = yield* once([subject], { error });
    }
  }
  return results;
}
