/** How nits become the display's colours, as far as the shaders and the editor must agree. */

export const TONE_CURVES = ['neutral', 'filmic', 'none'] as const;

/** The luminance view's colours: one for each power of ten, from this many nits upward. */
export const FALSE_COLORS = {
  leastNits: 0.01,
  colors: [
    '#0b0620',
    '#3d1a8c',
    '#1f5fe0',
    '#12b5c9',
    '#2fbf4a',
    '#ecdf2c',
    '#f28a1c',
    '#dc2626',
    '#ffffff',
  ],
};

/** The luminance that is white before the tone curve, by the saturation speed of ISO 12232. */
export function nitsOfEv(ev: number): number {
  return 1.2 * 2 ** ev;
}

export function evOfNits(nits: number): number {
  return Math.log2(nits / nitsOfEv(0));
}

/** What one view has in place of the exposure of the world and its lens. */
export interface PinnedExposure {
  /** With null, it is metered. */
  readonly ev?: number | null;
  readonly local?: number;
}
