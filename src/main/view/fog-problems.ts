import { type FogVolume, isDrawn } from '../../shared/document/look/fog';
import { LIMITS } from '../../shared/limits';
import type { Problem } from '../../shared/protocol/status';
import { counted } from '../../shared/wording';

/** It does not follow the camera, so that it is known before any view shows the gap. */
export function fogProblemsOf(volumes: readonly FogVolume[] = []): Problem[] {
  const count = volumes.filter(isDrawn).length;
  if (count <= LIMITS.fogVolumesInView) return [];
  const message = `there are ${counted(count, 'fog volume')}, and a view draws only the nearest ${LIMITS.fogVolumesInView} that it sees. "world.fog" names any that it leaves out.`;
  return [{ severity: 'warning', message }];
}
