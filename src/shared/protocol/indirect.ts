/** What a view says of its bounced light. */
import type { Vector } from '../geometry/vector';

export type IndirectFacts = Readonly<{
  /** The probes that stand near a surface, and those of them whose light is still to come. */
  used: number;
  waiting: number;
  isSettled: boolean;
  /** In metres, for each level. */
  spacings: readonly number[];
  /** That a probe's light is summed from; and all that probes have cast since they were made. */
  raysEach: number;
  raysCast: number;
  /** That rays can meet, with each creation counted once. */
  triangles: number;
  probeBytes: number;
  /** Of those that cast shadows: whether they have a channel. */
  lamps: Readonly<Record<'occluded' | 'unoccluded', number>>;
  /** Why nothing is traced. */
  fault: string | null;
}>;

/** As the shaders number them. */
export const PROBE_STANDINGS = ['idle', 'buried', 'alive', 'unmeasured'] as const;

export interface ProbeVote {
  readonly position: Vector;
  readonly standing: (typeof PROBE_STANDINGS)[number];
  /** From 0 to 1: by its distance, by being in front of the surface, and by its map of first hits. */
  readonly trilinear: number;
  readonly facing: number;
  readonly clear: number;
  /** Its share within its level. Where they are few, the gather asks again from nearer to the eye. */
  readonly weight: number;
  /** The nits of a white matt surface there, with the point's normal. */
  readonly luminance: number;
  /** In metres from the probe: what an exact ray to the point meets. */
  readonly obstacle: number | null;
}

export interface ProbeInquiry {
  readonly point: Vector;
  readonly normal: Vector;
  /** To the eye if that sees the point, and otherwise nothing. */
  readonly wayBack: Vector;
}

export interface ProbeReport extends ProbeInquiry {
  /** What the gather gives a white matt surface, in nits, and the share of sky around the normal. */
  readonly luminance: number;
  readonly sky: number;
  /** The share that no probe answers for, and that gets the open sky. */
  readonly unmeasured: number;
  /** The finest first. Each answers for its `share` of what the ones before have left. */
  readonly levels: readonly {
    readonly spacing: number;
    readonly share: number;
    readonly probes: readonly ProbeVote[];
  }[];
}
