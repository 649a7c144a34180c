/** Apart from the text, so that the status bar can read it without loading Monaco's JSON service. */
import { create } from 'zustand';

import type { TextFault } from '../../../shared/document/fault';

interface SourceState {
  /** `outdated`: the world has changed under typing that was not applied. */
  readonly state: 'same' | 'typed' | 'outdated';
  readonly size: 'small' | 'large' | 'huge';
  readonly faults: readonly TextFault[];
}

export const useSource = create<SourceState>(() => ({ state: 'same', size: 'small', faults: [] }));

/** Whether there is typing that will not be applied by itself. */
export function isHeldBack({ state, size, faults }: SourceState): boolean {
  return state === 'outdated' || (state === 'typed' && (faults.length > 0 || size !== 'small'));
}
