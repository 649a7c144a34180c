import { defineDisplacement } from '../definition';
import { LENGTH, literal, RATIO } from '../maths/scalar';
import { choice } from '../parameters';
import { noiseAt, noiseParameters, OCTAVE, octavesOf, slopeOf } from '../parts/noise';

/** Which way the creases point. */
const CREASES = { smooth: 0, ridged: 1, billowy: -1 };

export const displace = defineDisplacement({
  name: 'displace',
  summary: 'Moves the surface in and out by noise: rock, or when stretched, bark.',
  parameters: {
    ...noiseParameters,
    style: choice(['smooth', 'ridged', 'billowy'])
      .default('smooth')
      .describe('`ridged` has sharp crests, and `billowy` sharp valleys.'),
  },
  fields: { crease: RATIO },
  columns: OCTAVE,
  pack: (noise) => ({
    fields: { crease: CREASES[noise.style] },
    rows: octavesOf(noise),
    lipschitz: slopeOf(noise) * (noise.style === 'smooth' ? 1 : 2),
  }),
  range: ({ amount }) => ({ low: -amount, high: amount }),
  distance(point, { crease }, octaves) {
    const [total] = octaves.fold([literal(0, LENGTH)], ([sum], octave) => {
      const [noise] = noiseAt(point, octave, 1);
      const creased = literal(1).minus(noise.abs().times(2)).times(crease);
      return [sum.minus(crease.abs().below(0.5).choose(noise, creased).times(octave.height))];
    });
    return total;
  },
});
