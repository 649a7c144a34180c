import type { FileOptions } from '../../main/assets/named-files';
import { readText } from '../../main/files';
import { openWorld } from '../../main/open-world';
import { solidWorldOf } from '../../main/query/solid-world-of';
import { parseText } from '../../shared/document/text';
import { metres, triple } from '../../shared/field/parameters';
import { LIMITS } from '../../shared/limits';
import { METRE, toRawPoint } from '../../shared/query/answers';
import { Refusal } from '../../shared/refusal';
import { counted } from '../../shared/wording';
import { printJson } from '../terminal';

const pointSchema = triple(metres);

export default async function query(
  path: string,
  options: FileOptions & { points: string },
): Promise<void> {
  const file = options.points;
  const listed = parseText(file, await readText(file));
  if (!Array.isArray(listed)) throw new Refusal(`${file}: it must be a list of [x, y, z]`);
  if (listed.length > LIMITS.queryPoints)
    throw new Refusal(`${file}: it has more than ${counted(LIMITS.queryPoints, 'point')}`);
  const points = listed.map((entry, i) => {
    const { data } = pointSchema.safeParse(entry);
    if (data) return toRawPoint(data);
    throw new Refusal(
      `${file}: /${i}: a point must be [x, y, z], each within ${LIMITS.metres} m of zero`,
    );
  });

  const solids = await solidWorldOf(await openWorld(path, options));
  printJson(
    points.map((point, i) => {
      const slope = solids.gradient(point);
      if (slope && !slope.capped) return { distance: slope.distance / METRE, raw: slope.distance };
      const cause = slope
        ? 'the nearest surface lies beyond more copies than can be listed'
        : `no solid of ${path} is within ${LIMITS.queryMetres} m, which is as far as a query measures`;
      throw new Refusal(`${file}: /${i}: ${cause}`);
    }),
  );
}
