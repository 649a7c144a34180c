/** How the frame's features stand in the viewport, and the switches that it has in place of the world's. */
import { useEffect, useState } from 'react';

import { type JsonObject, sameJson } from '../../../shared/document/json';
import { renderSchema } from '../../../shared/document/look/render';
import { nitsOfEv } from '../../../shared/protocol/display';
import type { FeatureFacts, FeatureName } from '../../../shared/protocol/features';
import { FEATURES } from '../../frame/features';
import { groupsOf } from '../../tools/look/pass-groups';
import { run } from '../session';
import { useViewport } from '../viewport/view-store';

/** Frames come faster than figures can be read. */
export const REFRESH_MS = 250;

export interface LiveFeature extends FeatureFacts {
  /** Whether the view's switch decides, and not the world. */
  readonly isOverridden: boolean;
  /** In the last frame that drew the scene, if that was timed and it had a pass. */
  readonly ms: number | undefined;
}

/** Nothing while the view cannot draw. */
export function liveFeature(name: FeatureName): LiveFeature | undefined {
  const { viewer, reading } = useViewport.getState();
  if (!viewer?.canDraw || !FEATURES.some((feature) => feature.name === name)) return undefined;
  const { switches, timing } = viewer.state();
  const passes = timing && reading ? reading.passes : [];
  return {
    ...viewer.featureFacts(name),
    isOverridden: name in switches,
    ms: groupsOf(passes).find((group) => group.name === name)?.ms,
  };
}

export function useLiveFeature(name: FeatureName): LiveFeature | undefined {
  const [live, setLive] = useState<LiveFeature>();
  useEffect(() => {
    const read = (): void => {
      const now = liveFeature(name);
      setLive((last) => (sameJson(last, now) ? last : now));
    };
    const timer = setInterval(read, REFRESH_MS);
    read();
    return () => clearInterval(timer);
  }, [name]);
  return live;
}

/** Of daylight, for a view that cannot say. */
const USUAL_EV = 14.5;

/** The luminance that the view shows as white. */
export function whiteNits(): number {
  const ev = liveFeature('exposure')?.details.ev;
  return nitsOfEv(typeof ev === 'number' ? ev : USUAL_EV);
}

/** The values that a camera's lens would take the place of. */
export function lensOfView(document: JsonObject): JsonObject {
  const { exposure, bloom } = renderSchema.parse(document.render ?? {});
  return { ...bloom, compensation: exposure.compensation, ev: liveFeature('exposure')?.details.ev };
}

/** Through the host, which must send a feature's files again. */
export function followWorld(name: FeatureName): Promise<unknown> {
  return run(`world.${name} auto`, true);
}

/** In this view alone. Switched back to what the world says, it follows the world again. */
export async function toggleFeature(name: FeatureName): Promise<void> {
  const before = liveFeature(name);
  if (!before) return;
  if (before.isOverridden) await followWorld(name);
  if (liveFeature(name)?.enabled === before.enabled)
    await run(`world.${name} ${before.enabled ? 'off' : 'on'}`, true);
}
