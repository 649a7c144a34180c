import { isUnbaked } from '../../shared/document/bake-groups';
import { byteCount } from '../../shared/mesh/chunk';
import { counted, quoted, rounded, table } from '../../shared/wording';
import {
  chunksToProfile,
  type Cost,
  costOfCopies,
  costsOf,
  leaders,
  sharesText,
} from '../audit/costs';
import { ShapeNames } from '../audit/shape-names';
import { nameOfSolid } from '../audit/wording';
import type { Bake } from '../bake/bake';
import type { Bakery } from '../bake/bakery';
import { type Part, partsOf } from '../bake/parts';
import { bakesSettled, defineCommand } from './command';

/** The solids that took the most work. */
const MOST_EXPLAINED = 12;

interface Explained {
  readonly creation: string;
  readonly group: string | null;
  /** Instructions and rows of tables, over all bricks. */
  readonly steps: number;
  readonly heaviest: Cost['shapes'];
  readonly costs: readonly Cost[];
}

function figuresOf(
  bakes: readonly Bake[],
): Record<
  'shapes' | 'instructions' | 'perBrick' | 'scopeDepth' | 'lipschitz' | 'chunks' | 'bytes',
  number
> {
  const sum = (of: (bake: Bake) => number | undefined): number =>
    bakes.reduce((total, bake) => total + (of(bake) ?? 0), 0);
  const most = (of: (bake: Bake) => number): number => Math.max(...bakes.map(of));
  return {
    shapes: sum(({ facts }) => facts?.shapes),
    instructions: sum(({ facts }) => facts?.instructions),
    perBrick: rounded(sum(({ work }) => work.instructions) / (sum(({ work }) => work.bricks) || 1)),
    scopeDepth: most(({ facts }) => facts?.scopeDepth ?? 0),
    lipschitz: rounded(most(({ facts }) => facts?.lipschitz ?? 1)),
    chunks: sum(({ chunks }) => chunks.length),
    bytes: sum(({ chunks }) => byteCount(chunks)),
  };
}

async function explained(part: Part, bakery: Bakery): Promise<Explained> {
  const { creation, group = null, bake } = part;
  const profile = await bakery.inspect(bake, 'profile', chunksToProfile(bake));
  const names = new ShapeNames(part);
  const [heaviest, costs] = [leaders(profile, names), costsOf(bake, profile, names)];
  return { creation, group, steps: Math.round(profile.steps), heaviest, costs };
}

async function costliestSolids(bakery: Bakery): Promise<Explained[]> {
  const solids = await Promise.all(
    bakery.bakes.parts
      .filter(({ bake }) => bake.state === 'baked' && !isUnbaked(bake.creation))
      .map((part) => ({ part, work: part.bake.work.instructions }))
      .sort((a, b) => b.work - a.work)
      .slice(0, MOST_EXPLAINED)
      .map(({ part }) => explained(part, bakery)),
  );
  return solids.sort((a, b) => b.steps - a.steps);
}

export const budget = defineCommand({
  name: 'world.budget',
  summary:
    'Lists what each creation costs to bake, to hold and to draw, the costliest first. Then it says why, with the shapes responsible and what to do.',
  args: {},
  async run(_args, context) {
    await bakesSettled(context);
    const { status, bakery } = context.host;
    const creations = status.creations
      .map(({ name, cell, placements, triangles }) => {
        const figures = figuresOf(partsOf(bakery.bakes, name).map(({ bake }) => bake));
        return { name, cell, ...figures, triangles, placements };
      })
      .sort((a, b) => b.triangles - a.triangles);
    const total = (of: (creation: (typeof creations)[number]) => number): number =>
      creations.reduce((sum, creation) => sum + of(creation), 0);
    const totals = {
      triangles: total((creation) => creation.triangles),
      drawnTriangles: total((creation) => creation.triangles * creation.placements),
      bytes: total((creation) => creation.bytes),
      placements: total((creation) => creation.placements),
    };

    const megabytes = (bytes: number): number => rounded(bytes / 2 ** 20);
    const sheet = table(
      [
        'creation',
        'cell',
        'shapes',
        'instructions',
        'per brick',
        'scopes',
        'slope',
        'triangles',
        'MB',
        'placed',
      ],
      creations.map((c) => [
        quoted(c.name).slice(1, -1),
        ...[c.cell, c.shapes, c.instructions, c.perBrick, c.scopeDepth, c.lipschitz],
        ...[c.triangles, megabytes(c.bytes), c.placements],
      ]),
    );
    const summary =
      `${counted(totals.triangles, 'triangle')} in ${megabytes(totals.bytes)} MB; ` +
      `${counted(totals.placements, 'placement')} draw ${totals.drawnTriangles.toLocaleString('en-US')}`;

    const solids = await costliestSolids(bakery);
    const costs = [
      ...solids.flatMap(({ creation, group, costs }) =>
        costs.map((cost) => ({ creation, group, ...cost })),
      ),
      ...creations.flatMap(({ name: creation, triangles, placements }) =>
        costOfCopies(triangles, placements).map((cost) => ({ creation, group: null, ...cost })),
      ),
    ];
    const lines = costs.map((cost) => {
      const shapes =
        cost.shapes.length > 0 ? `\n    Largest shares: ${sharesText(cost.shapes)}` : '';
      return `${nameOfSolid(cost)}: ${cost.why}.${shapes}\n    ${cost.advice}`;
    });
    const first = solids
      .slice(0, 1)
      .map(
        (solid) =>
          `${nameOfSolid(solid)} takes the most work to bake, ${counted(solid.steps, 'step')}: ${sharesText(solid.heaviest)}`,
      );
    const data = {
      creations,
      ...totals,
      solids: solids.map((solid) => ({ ...solid, costs: undefined })),
      costs,
    };
    return { text: [sheet, summary, ...first, ...lines].join('\n'), data };
  },
});
