import type { Tier } from '../../../shared/protocol/views';
import type { ShownFace } from './values';

/** Between one frame and whoever draws the views within it. */
export class FaceFeed {
  /** The screens and openings that may be in its next picture. */
  shown: readonly ShownFace[] = [];
  /** The numbers of those that the last picture had, and of which it saw nothing. */
  occluded: ReadonlySet<number> = new Set();
  /** For the `rates` view. */
  bodyTiers: readonly (readonly [id: number, tier: Tier])[] = [];
  farCascade: { readonly start: number; readonly tier: Tier } | undefined;
}
