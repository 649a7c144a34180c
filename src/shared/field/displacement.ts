/** A displaced solid is a list of two: the solid, and a pattern that enters it as a sum. */
import { clamp } from '../geometry/vector';
import { union } from './blends/union';
import { EVERYWHERE } from './bounds';
import {
  type BlendDefinition,
  type DisplacementDefinition,
  type Interval,
  NO_TAG,
  type Numbers,
  type ShapeDefinition,
} from './definition';
import { SHARP } from './joint';
import { LENGTH } from './maths/scalar';
import type { FieldNode, Parameters, ShapeNode } from './program';

/** Covers float32 rounding in a pattern, as a share of its range. */
const ROUNDING = 1e-4;

function limit(pattern: Interval, { low, high }: Numbers): void {
  pattern.low = clamp(pattern.low, low, high);
  pattern.high = clamp(pattern.high, low, high);
}

/** Its fields are the pattern's range. */
export const sum: BlendDefinition = {
  name: 'sum',
  summary: '`a + b`.',
  adds: false,
  shapes: true,
  exposes: false,
  ignores: 'neither',
  isSeamless: true,
  fields: { low: LENGTH, high: LENGTH },
  lift: ({ fields }) => -fields.low,
  lipschitz: (a, b) => a + b,
  distance: (a, b) => a.plus(b),
  tags: ({ surface, body }) => ({ surface, body }),
  bounds: (a) => a,
  forward(a, b, { fields }) {
    limit(b, fields);
    a.low += b.low;
    a.high += b.high;
  },
  backward(a, b, needed, { fields }) {
    limit(b, fields);
    a.low = needed.low - b.high;
    a.high = needed.high - b.low;
    b.low = -Infinity;
    b.high = Infinity;
  },
};

/** It lies everywhere, and has no solid of its own. */
export function patternOf(definition: DisplacementDefinition): ShapeDefinition {
  return {
    ...definition,
    lipschitz: Infinity,
    pack: (parameters) => [definition.pack(parameters)],
    bounds: () => EVERYWHERE,
    support: () => -Infinity,
  };
}

export function displaced(
  child: FieldNode,
  modifier: DisplacementDefinition,
  parameters: Parameters,
): FieldNode {
  const definition = patternOf(modifier);
  const pieces = definition.pack(parameters);
  const pattern: ShapeNode = {
    kind: 'shape',
    definition,
    parameters,
    pieces,
    material: NO_TAG,
    source: NO_TAG,
    weight: 1,
  };
  const { low, high } = modifier.range(parameters);
  const slack = ROUNDING * (high - low);
  const fields = { low: low - slack, high: high + slack };
  const steps = [
    { ...SHARP, node: child, blend: union },
    { ...SHARP, node: pattern, blend: sum, fields },
  ];
  return { kind: 'scope', steps, weight: child.weight + 2 };
}
