import { expect, test } from 'vitest';

import { compile } from '../../src/shared/document/compile';
import { creationSchema } from '../../src/shared/document/schema';
import { Mesher } from '../../src/shared/mesh/mesher';
import { joinSurveys, type Survey, survey } from '../../src/shared/mesh/survey';
import { evaluator } from '../support/field';

const ball = (radius: number): object => ({ shape: 'sphere', radius });

/** A dual contour has two triangles for each crossed edge, and a ball crosses 1.5 a square cell. */
const trianglesOfBall = (cells: number): number => 3 * 4 * Math.PI * cells ** 2;

/** Fails once the survey has visited more than `mostWork` chunks and bricks. */
function surveyed(shapes: object[], mostTriangles: number, mostWork: number): Survey {
  const { program, bounds, cell } = compile(creationSchema.parse({ cell: 0.01, shapes }));
  let work = 0;
  return survey(new Mesher(program, bounds, cell, evaluator), mostTriangles, () => {
    if (++work > mostWork) throw new Error('the survey took too much work');
  });
}

test.each([3, 7])(
  'a ball of radius %d is judged rightly a tenth either side of the limit',
  (radius) => {
    const triangles = trianglesOfBall(100 * radius);
    const refused = surveyed([ball(radius)], 0.9 * triangles, 50_000);
    expect(refused.fits).toBe(false);
    expect(Math.abs(('triangles' in refused ? refused.triangles : 0) / triangles - 1)).toBeLessThan(
      0.25,
    );
    expect(surveyed([ball(radius)], 1.1 * triangles, 50_000).fits).toBe(true);
  },
);

test('shares of a survey find the chunks that one finds, and judge them together', () => {
  const { program, bounds, cell } = compile(
    creationSchema.parse({ cell: 0.01, shapes: [ball(3)] }),
  );
  const mesher = new Mesher(program, bounds, cell, evaluator);
  const shared = (most, of) =>
    joinSurveys(
      Array.from({ length: of }, (_, index) =>
        survey(mesher, most, () => undefined, { index, of }),
      ),
      most,
    );
  expect(shared(40e6, 5).origins).toEqual([...mesher.originsOf(32)]);
  expect([0.8, 1.2].map((share) => shared(share * trianglesOfBall(300), 2).fits)).toEqual([
    false,
    true,
  ]);
});

test.each([7, 100])('a ball of radius %d cut from itself is soon refused as empty', (radius) => {
  const shapes = [ball(radius), { ...ball(radius), blend: 'subtract' }];
  expect(() => surveyed(shapes, 40e6, 30_000)).toThrow(/the result is empty.*cut/);
});
