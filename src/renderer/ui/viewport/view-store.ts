import { create } from 'zustand';

import type { FrameReading, Hit } from '../../../shared/protocol/measures';
import type { ViewState } from '../../../shared/protocol/messages';
import type { ShaderStatus } from '../../../shared/protocol/shaders';
import type { EvidenceOutcome } from '../../frame/diagnostics/evidence-follower';
import type { SliceOutcome } from '../../frame/slice/slice-follower';
import type { Viewer } from '../../frame/viewer';

/** What the interface knows of the viewport. */
export interface ViewportState {
  /** Missing until there is a GPU to draw with. */
  readonly viewer: Viewer | undefined;
  readonly view: ViewState | undefined;
  /** Counts the changes to the scene's records, and to its meshes. */
  readonly records: number;
  readonly meshes: number;
  readonly shaders: ShaderStatus | undefined;
  /** The last frame that drew the scene, and not only outlines over it. */
  readonly reading: FrameReading | undefined;
  readonly slice: SliceOutcome | undefined;
  readonly diagnosis: EvidenceOutcome | undefined;
  /** The surface that was last clicked. */
  readonly picked: Hit | undefined;
}

export const useViewport = create<ViewportState>(() => ({
  viewer: undefined,
  view: undefined,
  records: 0,
  meshes: 0,
  shaders: undefined,
  reading: undefined,
  slice: undefined,
  diagnosis: undefined,
  picked: undefined,
}));
