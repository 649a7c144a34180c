import { programOf } from '../../src/shared/document/compile';
import { creationSchema } from '../../src/shared/document/schema';
import { flatten } from '../../src/shared/field/flatten';
import { SimdEvaluator } from '../../src/shared/field/simd-evaluator';
import { withTestFiles } from './test-files';

export const evaluator = new SimdEvaluator();

export const programFor = (shapes, rest = {}) =>
  programOf(withTestFiles(creationSchema.parse({ shapes, ...rest })));

/** With every copy listed. */
export const wholeTape = (program) => flatten(program, Infinity);

/** The planes that a mode leaves, for each point. */
export function evaluate(tape, points, mode = 'distance', on = evaluator) {
  on.load(tape);
  points.forEach((point, i) => on.setPoint(i, point));
  on.run(mode, points.length);
  return points.map((_, i) => ({
    distance: on.distance[i],
    gradient: [on.gradientX[i], on.gradientY[i], on.gradientZ[i]],
    tag: on.tag[i],
  }));
}

export const distances = (shapes, points) =>
  evaluate(wholeTape(programFor(shapes)), points).map(({ distance }) => distance);

export const distanceAt = (shapes, point) => distances(shapes, [point])[0];

export function materialAt(shapes, point) {
  const program = programFor(shapes);
  return program.palette[evaluate(wholeTape(program), [point], 'tags')[0].tag];
}
