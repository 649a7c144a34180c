/** How the tools' settings make a new node enter its list. */
import type { JsonObject } from '../../../shared/document/json';
import { JOINT_DEFAULTS, keysInUse } from '../../../shared/field/joint';
import { rounded } from '../../../shared/wording';
import { type Effect, EFFECTS, type Settings, type ToolBlend } from '../settings';

/** What the effect is called with this blend, if it goes with it. */
export function effectName(effect: Effect | undefined, blend: ToolBlend): string | undefined {
  const names: Partial<Record<ToolBlend, string>> = effect ? EFFECTS[effect] : {};
  return names[blend];
}

/** The blend that is written. */
export function writtenBlend({ effect }: Settings, blend: ToolBlend): Effect | ToolBlend {
  return effect && effectName(effect, blend) ? effect : blend;
}

/**
 * Without those that mean nothing, or the same as leaving them out.
 * @param radius In the creation's metres.
 */
export function jointKeys(settings: Settings, chosen: ToolBlend, radius: number): JsonObject {
  const blend = writtenBlend(settings, chosen);
  const softness = settings.tool === 'brush' ? settings.brushSoftness : settings.shapeSoftness;
  // A groove's depth goes inward, and an emboss's outward.
  const sign = (blend === 'groove') === (chosen === 'subtract') ? 1 : -1;
  const keys = {
    blend,
    smooth: rounded(softness * radius, 2),
    edge: softness > 0 ? settings.edge : JOINT_DEFAULTS.edge,
    edgeSteps: settings.edgeSteps,
    blendWidth: rounded(settings.blendWidth * radius, 2),
    blendDepth: rounded(sign * settings.blendDepth * radius, 2),
    blendMix: settings.blendMix,
  };
  const written = keysInUse(blend, keys.edge).filter((key) => keys[key] !== JOINT_DEFAULTS[key]);
  return Object.fromEntries(written.map((key) => [key, keys[key]]));
}
