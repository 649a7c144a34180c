import { grown } from '../../geometry/box';
import { defineWarp } from '../definition';
import { LENGTH, RATIO } from '../maths/scalar';
import { noiseAt, noiseParameters, OCTAVE, octavesOf, slopeOf } from '../parts/noise';

export const warp = defineWarp({
  name: 'warp',
  summary:
    'Pushes the solid about by noise, along all three axes. Thin parts wander, and stay whole.',
  parameters: noiseParameters,
  // For bounds. The rows have all that the warp itself needs.
  fields: { amount: LENGTH, slope: RATIO },
  columns: OCTAVE,
  pack: (noise) => ({ amount: noise.amount, slope: slopeOf(noise) }),
  rows: octavesOf,
  warp(point, _fields, octaves) {
    const [x, y, z] = octaves.fold([...point], (moved, octave) =>
      noiseAt(point, octave, 3).map((noise, axis) => moved[axis].plus(noise.times(octave.height))),
    );
    return [x, y, z];
  },
  bounds: ({ amount }, solid) => grown(solid, amount),
  lipschitz: ({ slope }) => 1 + Math.sqrt(3) * slope,
  farthest: ({ amount }) => Math.sqrt(3) * amount,
});
