import type { ReactNode } from 'react';

import type { IndirectFacts } from '../../../shared/protocol/indirect';
import { counted } from '../../../shared/wording';
import { useLiveFeature } from '../look/live-features';

/** Says that the bounced light is not yet what it will be. */
export function LightingState(): ReactNode {
  const { waiting, fault }: Partial<IndirectFacts> = useLiveFeature('indirect')?.details ?? {};
  if (fault) return <span className="warning">No bounced light, because {fault}</span>;
  return !!waiting && <span>Lighting {counted(waiting, 'probe')}</span>;
}
