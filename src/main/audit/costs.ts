/** Says why a solid is costly, from the work that its bake counted. */
import { namesOf, SHAPES } from '../../shared/field/registry';
import type { ProfiledChunk, ShapeWork, WorkProfile } from '../../shared/mesh/work-profile';
import { counted, listed, rounded } from '../../shared/wording';
import type { Bake } from '../bake/bake';
import type { NamedShape, ShapeNames } from './shape-names';

export interface Cost {
  readonly cause:
    'fine-cell' | 'steep-field' | 'smooth-chain' | 'copies' | 'crowded' | 'placements';
  /** Those most responsible, each with its share of the solid's steps or, for a fine cell, triangles. */
  readonly shapes: readonly (NamedShape & { readonly share: number })[];
  readonly why: string;
  readonly advice: string;
}

const MOST_PROFILED = 96;
const MOST_NAMED = 3;

/** A cause is named if its shapes take this share of the steps. */
const NOTABLE_SHARE = 0.1;
const MANY_TRIANGLES = 500_000;
const MANY_DRAWN = 2_000_000;
const STEEP = 1.5;
const VERY_STEEP = 3;
/** Of the bricks near a shape. Even with an exact field, about a third have no triangles. */
const MOSTLY_EMPTY = 0.5;
/** In an average brick. */
const MANY_SEAMS = 6;
const MANY_COPIES = 6;
const MANY_STEPS = 40;

/** All chunks of a small bake. Of a large one, each has a chance in proportion to its work. */
export function chunksToProfile({ table, work }: Bake): ProfiledChunk[] {
  const stride = table.entries.length > MOST_PROFILED ? work.instructions / MOST_PROFILED : 0;
  let passed = stride / 2;
  return table.entries.flatMap(({ origin, chunk, findings }) => {
    const { instructions } = findings!;
    if (instructions < stride && (passed += instructions) < stride) return [];
    if (instructions < stride) passed -= stride;
    return {
      origin,
      brickEnds: chunk?.brickEnds,
      weight: Math.max(stride / (instructions || 1), 1),
    };
  });
}

type Count = 'steps' | 'bricks' | 'emptyBricks' | 'instances' | 'seams' | 'triangles';

const total = (shapes: readonly ShapeWork[], key: Count): number =>
  shapes.reduce((sum, shape) => sum + shape[key], 0);
const percent = (share: number): string => `${rounded(100 * share, 2)}%`;

/** A very steep field leaves nearly every brick in its bounds to be sampled, full or not. */
function isHeldBackBySlope({ steepest, bricks, emptyBricks }: ShapeWork): boolean {
  return (steepest?.slope ?? 1) >= (emptyBricks >= MOSTLY_EMPTY * bricks ? STEEP : VERY_STEEP);
}

/** The shapes with the most of something. */
export function leaders(
  { shapes }: WorkProfile,
  names: ShapeNames,
  key: Count = 'steps',
  among = shapes,
): Cost['shapes'] {
  const all = total(shapes, key);
  return among
    .filter((shape) => shape.source > 0 && shape[key] > 0)
    .sort((a, b) => b[key] - a[key])
    .slice(0, MOST_NAMED)
    .map((shape) => ({ ...names.at(shape.source), share: rounded(shape[key] / all) }));
}

export function sharesText(shapes: Cost['shapes']): string {
  return listed(shapes.map(({ shape, share }) => `${shape} ${percent(share)}`));
}

export function costsOf(
  { cell, triangles }: Bake,
  profile: WorkProfile,
  names: ShapeNames,
): Cost[] {
  const { shapes, bricks, steps } = profile;
  const costs: Cost[] = [];
  const blame = (
    cause: Cost['cause'],
    among: readonly ShapeWork[],
    why: () => string,
    advice: string,
  ): void => {
    if (total(among, 'steps') < NOTABLE_SHARE * steps) return;
    costs.push({ cause, shapes: leaders(profile, names, 'steps', among), why: why(), advice });
  };

  const steep = shapes.filter(isHeldBackBySlope).sort((a, b) => b.steps - a.steps);
  blame(
    'steep-field',
    steep,
    () =>
      `${steep[0].steepest!.name} makes the field up to ${rounded(steep[0].steepest!.slope, 2)} times as steep ` +
      `as a distance, so little can be pruned, and ${percent(total(steep, 'emptyBricks') / total(steep, 'bricks'))} of the bricks sampled there are empty`,
    namesOf(SHAPES).includes(steep.at(0)?.steepest!.name ?? '')
      ? 'Raise "cell", or give the shape a bake group with a coarser one.'
      : 'Weaken it, or apply it to a smaller shape or nearer to its axis.',
  );

  const copied = shapes
    .filter((each) => each.copiedBy.length > 0 && each.instances >= MANY_COPIES * each.bricks)
    .sort((a, b) => b.steps - a.steps);
  blame(
    'copies',
    copied,
    () =>
      `about ${rounded(copied[0].instances / copied[0].bricks, 2)} copies made by ${copied[0].copiedBy.join(' and ')} ` +
      'reach each brick, and every one is evaluated there',
    'Lower the count, space the copies out, or bake one and place copies of it.',
  );

  const smooth = shapes.filter((each) => each.seams > 0 && !copied.includes(each));
  const seams = total(smooth, 'seams') / bricks;
  const widest = smooth.reduce((most, each) => Math.max(most, each.widestSeam), 0);
  blame(
    'smooth-chain',
    seams >= MANY_SEAMS ? smooth : [],
    () =>
      `a chain of smooth blends prunes badly: ${rounded(seams, 2)} seams are left in an average brick, ` +
      `up to ${rounded(widest)} m wide`,
    'Narrow "smooth", make it 0 where no seam shows, or put parts that need not blend with each other in groups.',
  );

  blame(
    'crowded',
    costs.length === 0 && steps >= MANY_STEPS * bricks ? shapes : [],
    () =>
      `an average brick keeps ${rounded(steps / bricks, 2)} steps, from overlapping shapes or long outlines`,
    'Remove shapes that are buried or doubled, and use fewer points.',
  );

  if (triangles >= MANY_TRIANGLES) {
    costs.push({
      cause: 'fine-cell',
      shapes: leaders(profile, names, 'triangles'),
      why: `a cell of ${cell} m over a large surface makes ${counted(triangles, 'triangle')}`,
      advice: `A cell of ${rounded(2 * cell)} m would make a quarter of them. Detail that needs the fine cell can go in a bake group.`,
    });
  }
  return costs;
}

export function costOfCopies(triangles: number, placements: number): Cost[] {
  if (placements < 2 || triangles * placements < MANY_DRAWN) return [];
  const all = (triangles * placements).toLocaleString('en-US');
  return [
    {
      cause: 'placements',
      shapes: [],
      why: `${counted(placements, 'placement')} of ${counted(triangles, 'triangle')} come to ${all}`,
      advice:
        'The view draws far copies coarser, but near ones and an STL have them all. Raise its "cell", or export with --lod.',
    },
  ];
}
