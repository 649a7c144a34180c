/** The fields of a material that follow from its pattern, or from its shader's file. */
import type { JsonObject } from '../../../shared/document/json';
import { variationSchema } from '../../../shared/document/look/variation';
import { type PatternDefaults, PATTERNS } from '../../../shared/materials/patterns';
import type { Slider } from '../../../shared/protocol/materials';
import { rounded } from '../../../shared/wording';
import { type Field, labelOfKey, numberControl } from './fields';

/** Those that the pattern has a use for, with its own defaults. Several patterns get them all. */
export function patternFields(fields: readonly Field[], written: readonly JsonObject[]): Field[] {
  const [{ pattern, size }, ...others] = written.map((each) => variationSchema.parse(each));
  if (others.some((other) => other.pattern !== pattern || other.size !== size)) return [...fields];
  if (pattern === 'none') return fields.filter(({ key }) => key === 'pattern' || key === 'copies');
  const usual: PatternDefaults = PATTERNS[pattern];
  const fallbacks: JsonObject = {
    size: usual.size,
    joint: usual.joint && rounded(usual.joint * (size ?? usual.size), 3),
    color: typeof usual.second === 'string' ? usual.second : undefined,
  };
  return fields
    .filter(({ key }) => key !== 'joint' || usual.joint)
    .map((field) => ({ ...field, fallback: fallbacks[field.key] ?? field.fallback }));
}

export function sliderField({ name, min, max, default: fallback, description }: Slider): Field {
  return {
    key: name,
    label: labelOfKey(name.replaceAll('_', ' ')),
    description: description || undefined,
    isRequired: false,
    fallback,
    control: numberControl({ minimum: min, maximum: max }),
  };
}

/** A shader with these values. With every slider at its default, it has no key for them. */
export function withSlider(values: JsonObject, shader: JsonObject): JsonObject {
  const isAny = Object.values(values).some((value) => value !== undefined);
  return { ...shader, sliders: isAny ? values : undefined };
}
