import { compile } from '../../src/shared/document/compile';
import { creationSchema } from '../../src/shared/document/schema';
import { join } from '../../src/shared/mesh/join';
import { CHUNK } from '../../src/shared/mesh/lattice';
import { Mesher } from '../../src/shared/mesh/mesher';
import { thinnestOfEach } from '../../src/shared/mesh/thin-features';
import { evaluator } from './field';
import { measure } from './measure';
import { withTestFiles } from './test-files';

/** Bakes on this thread, with no repair afterwards. */
export function bake(cell, shapes, rest = {}) {
  const { program, bounds } = compile(
    withTestFiles(creationSchema.parse({ cell, shapes, ...rest })),
  );
  const mesher = new Mesher(program, bounds, cell, evaluator);
  const results = [...mesher.originsOf(CHUNK)].map((origin) => mesher.contour(origin));
  const chunks = results.flatMap((result) => result.chunk ?? []);
  const thin = thinnestOfEach(results.flatMap((result) => result.thin));
  return { program, bounds, results, chunks, thin, solid: join(chunks) };
}

export function baked(cell, shapes, rest = {}) {
  const result = bake(cell, shapes, rest);
  return { ...result, ...measure(result.solid) };
}
