/** The fields of a material that follow from its glass, its pattern or its shader's file. */
import type { JsonObject } from '../../../shared/document/json';
import { CLEAR_GLASS } from '../../../shared/document/look/glass';
import { DEFAULT_MATERIAL } from '../../../shared/document/look/material';
import { variationSchema } from '../../../shared/document/look/variation';
import { type PatternDefaults, PATTERNS } from '../../../shared/materials/patterns';
import type { Slider } from '../../../shared/protocol/materials';
import { rounded } from '../../../shared/wording';
import type { Binding } from './binding';
import { type Field, FORMS, labelOfKey, numberControl } from './fields';

/** The keys that have other defaults in glass. */
const { color, roughness } = DEFAULT_MATERIAL;
const OPAQUE: typeof CLEAR_GLASS = { color, roughness };

export const defaultsOf = ({ glass }: JsonObject): JsonObject => (glass ? CLEAR_GLASS : OPAQUE);

const OF_GLASS = ['color', 'roughness', 'emission', 'glass'];

/** For a binding that `withDefaults` has filled in. Glass has only those that it reads, or that are written. */
export function materialFields(written: readonly JsonObject[]): Field[] {
  const isGlass = written.every(({ glass }) => glass);
  return FORMS.material
    .filter(({ key }) => !isGlass || OF_GLASS.includes(key) || written.some((each) => key in each))
    .map((field) => (field.key in OPAQUE ? { ...field, isRequired: true } : field));
}

/** Shows each material's own defaults, and writes none of them. */
export function withDefaults(materials: Binding<JsonObject>): Binding<JsonObject> {
  return materials.as(
    (material) => ({ ...defaultsOf(material), ...material }),
    (shown, before) => {
      const defaults = defaultsOf(before);
      const isImplied = (key: string): boolean =>
        key in defaults && shown[key] === defaults[key] && shown[key] !== before[key];
      return Object.fromEntries(Object.entries(shown).filter(([key]) => !isImplied(key)));
    },
  );
}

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
