import { z } from 'zod';

import { keyed } from '../shared/document/schema-parts';
import { metres, triple } from '../shared/field/parameters';
import { scaled } from '../shared/geometry/vector';
import { LIMITS } from '../shared/limits';
import { METRE, toRaw, toRawPoint, UNIT } from '../shared/query/answers';
import type { SolidWorld } from '../shared/query/solid-world';
import { checked } from './options';
import type { Solids, Vector } from './types';

const vector = triple(metres);
const reach = z.number().min(0).max(LIMITS.queryMetres);
const castOptions = keyed({ radius: reach.default(0), length: reach.default(LIMITS.queryMetres) });

const rawPoint = (name: string, point: Vector): Vector => toRawPoint(checked(name, vector, point));

/** The evaluator's questions and answers, in metres. */
export function solidsOf(world: SolidWorld): Solids {
  return {
    sample(point) {
      const sample = world.sample(rawPoint('point', point));
      if (!sample) return undefined;
      const { distance, exact, gradient, placement, material } = sample;
      const measures = { distance: distance / METRE, gradient: scaled(gradient, 1 / UNIT) };
      return { ...measures, exact, placement, material };
    },
    cast(origin, direction, options = {}) {
      const { radius, length } = checked('options', castOptions, options);
      const way = checked('direction', vector, direction);
      const hit = world.castSphere(rawPoint('origin', origin), toRaw(radius), way, toRaw(length));
      if (!hit) return undefined;
      const { distance, exact, placement, material } = hit;
      const [position, normal] = [scaled(hit.position, 1 / METRE), scaled(hit.normal, 1 / UNIT)];
      return { distance: distance / METRE, exact, position, normal, placement, material };
    },
    overlaps: (centre, radius) =>
      world.overlaps(rawPoint('centre', centre), toRaw(checked('radius', reach, radius))).answer,
  };
}
