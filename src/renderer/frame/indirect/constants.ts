/** What the probes' passes and their shaders must agree on. */

const VISITS = 16;

export const PROBES = {
  PROBE_LEVELS: 3,
  /** The texels along a side of the map of first hits, and of a map of light. */
  MAP_SIDE: 12,
  PROBE_NODES: 7,
  /** Probes in a row of the texture of light. */
  PROBES_ACROSS: 64,
  /** A probe is placed, maps its surroundings, and then has this many visits for light. */
  PROBE_VISITS: VISITS,
  PROBE_STEP_PLACE: 0,
  PROBE_STEP_MAP: 1,
  PROBE_STEP_LIGHT: 2,
  /** Casts the last visit's rays again, to see whether anything has changed. */
  PROBE_STEP_CHECK: 2 + VISITS,
  /** In each visit, beside those that are spread evenly. */
  AIMED_RAYS: 16,
  /** In one wave. */
  MOST_JOBS: 1024,
} as const;
