/** The features of the frame, as the console and the editor know them. */

export const FEATURE_NAMES = [
  'sky',
  'lights',
  'shadows',
  'indirect',
  'ao',
  'materials',
  'paints',
  'decals',
  'toon',
  'shading',
  'reference',
  'backdrop',
  'probes',
  'views',
  'tiers',
  'glass',
  'fog',
  'exposure',
  'temporal',
  'bloom',
] as const;
export type FeatureName = (typeof FEATURE_NAMES)[number];

/** What one view has in place of the document's settings. */
export type Switches = Readonly<Partial<Record<FeatureName, boolean>>>;

export interface FeatureFacts {
  /** By the view's switch, or else by the document. */
  readonly enabled: boolean;
  /** Why it does not run, unless it does. */
  readonly reason: string | null;
  /** Of GPU memory that it keeps from frame to frame. */
  readonly bytes: number;
  /** Its own, while it runs. */
  readonly details: Readonly<Record<string, unknown>>;
}

/** The details of the exposure. Each EV is at ISO 100, and null until a frame has been metered. */
export type ExposureFacts = Readonly<{
  mode: 'metered' | 'manual';
  /** In use, and where it is going. */
  ev: number | null;
  goal: number | null;
  metered: number | null;
  compensation: number;
  local: number;
  /** Whether they are of the picture that the view holds now. */
  isCurrent: boolean;
}>;

export const QUALITIES = ['low', 'medium', 'high', 'ultra'] as const;
export type Quality = (typeof QUALITIES)[number];

export type AdapterKind = 'software' | 'integrated' | 'discrete';

/** How finely a view draws. */
export interface QualityFacts {
  readonly quality: Quality;
  readonly adapter: AdapterKind;
  /** Of the shown size, at which samples are rendered. */
  readonly scale: number;
  readonly rendered: { readonly width: number; readonly height: number };
  /** In a still picture. */
  readonly samples: number;
  /** The scale of a window's frames while its picture changes. */
  readonly movingScale: number;
}
