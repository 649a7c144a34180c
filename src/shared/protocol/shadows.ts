/** What `world.shadows` says of a view's shadows. */

export interface ShadowMapFacts {
  /** Starts the labels of its passes. */
  readonly label: string;
  /** In texels. */
  readonly size: readonly [number, number];
  /** A texel's side in metres. A lamp's is that at one metre. */
  readonly texel: number;
  /** In metres from the camera. Null for a lamp, and for a cascade that holds the whole world. */
  readonly end: number | null;
}

export interface ShadowedLightFacts {
  /** Its JSON Pointer. Null for the sky's own sun or moon. */
  readonly light: string | null;
  readonly type: 'sun' | 'point' | 'spot';
  readonly maps: readonly ShadowMapFacts[];
}

export type ShadowFacts = Readonly<
  Record<'lights', readonly ShadowedLightFacts[]> &
    /** The pointers of the lights that ask for shadows, and have none. */
    Record<'refused', readonly string[]>
>;
