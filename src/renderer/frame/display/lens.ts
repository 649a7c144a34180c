/** The world's settings, as the lens of the view's camera and the view itself change them. */
import type { BloomSettings } from '../../../shared/document/look/bloom';
import type { ExposureSettings } from '../../../shared/document/look/exposure';
import type { Lens } from '../../../shared/document/look/lens';
import type { Situation } from '../feature';

function lensOf({ state, content }: Situation): Lens | undefined {
  return content.look.scene.lenses?.find(({ camera }) => camera === state.camera);
}

export function exposureSettingsOf(situation: Situation): ExposureSettings {
  const { state, content } = situation;
  const { exposure } = content.look.scene.render;
  const { ev, ...pinned } = state.exposure;
  const settings = { ...exposure, ...lensOf(situation)?.exposure, ...pinned };
  if (ev === undefined) return settings;
  // An EV that is pinned is the whole answer.
  return ev === null ? { ...settings, ev: undefined } : { ...settings, ev, compensation: 0 };
}

export function bloomSettingsOf(situation: Situation): BloomSettings {
  return { ...situation.content.look.scene.render.bloom, ...lensOf(situation)?.bloom };
}
