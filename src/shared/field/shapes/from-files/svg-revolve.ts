import type { Outlines } from '../../../assets/digests';
import { sweptAboutY } from '../../../geometry/box';
import { hypot } from '../../../geometry/portable';
import { margin, size } from '../../parameters';
import { kernelOf } from '../../parts/borrowed-kernel';
import { around } from '../../parts/extent';
import { type Loop, profileBox, profileSupport, turnedEdgesOf } from '../../parts/profile';
import { revolve } from '../revolve';
import { toleranceAt } from './extruded-outlines';
import { defineFileShape, fileName } from './file-shape';

function besideAxis({ islands }: Outlines, offset: number): Loop[][] {
  const [left] = profileBox(islands.flat(2)).min;
  return islands.map((loops) => loops.map((loop) => loop.map(([x, y]) => [x - left + offset, y])));
}

export const svgRevolve = defineFileShape({
  ...kernelOf(revolve),
  name: 'svgrevolve',
  summary: 'What an SVG paints, turned about Y. Its left edge is the axis.',
  parameters: {
    file: fileName('drawing').describe('An `.svg` of the right half of a section.'),
    height: size.optional().describe('Of what it paints. Default: as the file has it.'),
    offset: margin.default(0).describe('From the axis to its left edge.'),
  },
  file: {
    key: 'file',
    kind: 'drawing',
    recipe: ({ height }, cell) => ({
      product: 'drawing' as const,
      height,
      tolerance: toleranceAt(cell),
    }),
  },
  pack: (outlines, { offset }) =>
    besideAxis(outlines, offset).map((loops) => ({
      fields: {},
      rows: loops.flatMap(turnedEdgesOf),
    })),
  bounds: (outlines, { offset }, level) =>
    around(sweptAboutY(profileBox(besideAxis(outlines, offset).flat(2))), level),
  support: (outlines, { offset }, [x, y, z]) =>
    profileSupport(besideAxis(outlines, offset).flat(2), hypot(x, z), y),
});
