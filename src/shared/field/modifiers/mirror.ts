import { type Affine, affineOf, IDENTITY } from '../../geometry/affine';
import { perAxis } from '../../geometry/vector';
import { defineCopy } from '../definition';
import { AXES, type Axis, choice } from '../parameters';

function reflection(axis: Axis): Affine {
  return affineOf({ scale: perAxis((i) => (AXES[i] === axis ? -1 : 1)) });
}

export const mirror = defineCopy({
  name: 'mirror',
  summary: 'The solid and its reflection. What crosses the mirror is kept on both sides.',
  parameters: { axis: choice(AXES).describe('The axis that is reversed.') },
  all: ({ axis }) => ({ count: 2, list: () => [IDENTITY, reflection(axis)] }),
});
