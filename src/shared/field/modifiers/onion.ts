import { defineOffset } from '../definition';
import { LENGTH } from '../maths/scalar';
import { size } from '../parameters';
import { wall } from '../parts/wall';

export const onion = defineOffset({
  name: 'onion',
  summary: 'A wall of this thickness, centred on the surface.',
  parameters: { thickness: size },
  fields: { half: LENGTH },
  pack: ({ thickness }) => ({ half: thickness / 2 }),
  ...wall,
});
