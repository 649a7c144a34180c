import { BLOCK, BLOCK_SIDE } from '../../../assets/brick/layout';
import { MESH_UNITS, MESH_UP_AXES } from '../../../assets/meshes/formats';
import { steppedDown } from '../../../assets/recipes';
import { squared } from '../../../geometry/portable';
import { dot, LENGTH, length, PER_METRE, RATIO } from '../../maths/scalar';
import { choice } from '../../parameters';
import { around } from '../../parts/extent';
import { defineFileShape, fileName } from './file-shape';
import { type Between, interpolated, SAMPLE_COLUMNS } from './interpolation';

/** In cells of the bake: the widest spacing of samples. Stepped down, it is 0.35 to 0.7. */
const SPACING = 0.7;

const AXES = ['X', 'Y', 'Z'] as const;
type PerAxis<Name extends string, T> = Record<`${Name}${(typeof AXES)[number]}`, T>;

function named<Name extends string, T>(name: Name, of: (axis: number) => T): PerAxis<Name, T> {
  return Object.fromEntries(AXES.map((axis, i) => [name + axis, of(i)])) as PerAxis<Name, T>;
}

export const mesh = defineFileShape({
  name: 'mesh',
  summary: 'An STL, OBJ or GLB as a solid, where its own coordinates put it.',
  parameters: {
    file: fileName('mesh').describe('An `.stl`, `.obj` or `.glb`.'),
    units: choice(MESH_UNITS).optional().describe("The file's. Default: `mm` for STL, else `m`."),
    up: choice(MESH_UP_AXES).optional().describe("The file's. Default: `z` for STL, else `y`."),
  },
  file: {
    key: 'file',
    kind: 'mesh',
    recipe: ({ units, up }, cell) => ({
      product: 'brick',
      units,
      up,
      spacing: steppedDown(SPACING * cell),
    }),
  },
  fields: {
    ...named('origin', () => LENGTH),
    ...named('blocks', () => RATIO),
    // From the mesh's box to the lower and the upper end of the lattice.
    ...named('below', () => LENGTH),
    ...named('above', () => LENGTH),
    density: PER_METRE,
  },
  columns: SAMPLE_COLUMNS,
  storesRows: true,
  lipschitz: 1,
  pack({ table, origin, spacing, blocks, box, lipschitz }) {
    const fields = {
      ...named('origin', (i) => origin[i]),
      ...named('blocks', (i) => blocks[i]),
      ...named('below', (i) => box.min[i] - origin[i]),
      ...named('above', (i) => origin[i] + BLOCK * blocks[i] * spacing - box.max[i]),
      density: 1 / spacing,
    };
    return [{ fields, stored: table, lipschitz }];
  },
  bounds: ({ box }, _parameters, level) => around(box, level),
  support({ points }, _parameters, [x, y, z]) {
    let most = -Infinity;
    for (let i = 0; i < points.length; i += 3)
      most = Math.max(most, x * points[i] + y * points[i + 1] + z * points[i + 2]);
    return most;
  },
  distance(point, fields, table) {
    const { density, blocksX, blocksY, blocksZ } = fields;
    const [x, y, z] = AXES.map((axis, i) => {
      const blocks = fields[`blocks${axis}`];
      const offset = point[i].minus(fields[`origin${axis}`]);
      const nearest = offset.clamp(0, blocks.times(BLOCK).over(density));
      const [past, cells] = [offset.minus(nearest), nearest.times(density)];
      const block = cells.over(BLOCK).floor().clamp(0, blocks.minus(1));
      const within = cells.minus(block.times(BLOCK));
      const room = past.below(0).choose(fields[`below${axis}`], fields[`above${axis}`]);
      return { block, within, cell: within.floor().clamp(0, BLOCK - 1), beyond: past.abs(), room };
    });
    const start = table.at(
      z.block.times(blocksY).plus(y.block).times(blocksX).plus(x.block),
    ).sample;
    const isCoarse = start.below(1);
    const [row, layer] = [blocksX.plus(1), blocksX.plus(1).times(blocksY.plus(1))];
    const first = isCoarse.choose(
      blocksX
        .times(blocksY)
        .times(blocksZ)
        .plus(x.block)
        .plus(y.block.times(row))
        .plus(z.block.times(layer)),
      z.cell.times(BLOCK_SIDE).plus(y.cell).times(BLOCK_SIDE).plus(x.cell).plus(start),
    );
    const strides = [
      1,
      isCoarse.choose(row, BLOCK_SIDE),
      isCoarse.choose(layer, squared(BLOCK_SIDE)),
    ];
    const between = [x, y, z].map(({ within, cell }, i): Between => [
      strides[i],
      isCoarse.choose(within.over(BLOCK), within.minus(cell)),
    ]);
    const sampled = interpolated(table, first, between).over(density);

    // Beyond the lattice, the squared distance grows by at least as much as that to the mesh's box.
    const beyond = [x, y, z].map((axis) => axis.beyond);
    const farther = [x, y, z].map(({ beyond, room }) => beyond.plus(room.times(2)));
    const outside = dot([sampled, ...beyond], [sampled, ...farther]).sqrt();
    return length(...beyond)
      .negated()
      .below(0)
      .choose(outside, sampled);
  },
});
