/** The choices that outlast a gesture. Sizes are in pixels, and so suit whatever the view is near. */
import type { Vector } from '../../shared/geometry/vector';

export const TOOL_NAMES = [
  'select',
  'move',
  'turn',
  'scale',
  'shape',
  'brush',
  'draw',
  'scatter',
  'measure',
  'section',
] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export const TOOL_BLENDS = ['union', 'subtract', 'intersect', 'paint'] as const;
export type ToolBlend = (typeof TOOL_BLENDS)[number];

export const BLEND_VERBS: Readonly<Record<ToolBlend, string>> = {
  union: 'Add',
  subtract: 'Carve',
  intersect: 'Intersect',
  paint: 'Paint',
};

/** The blends that shape a surface, by what they are called when adding and when carving. */
export const EFFECTS = {
  emboss: { union: 'Emboss', subtract: 'Engrave' },
  groove: { union: 'Rib', subtract: 'Groove' },
  pipe: { union: 'Pipe' },
  morph: { union: 'Morph' },
} satisfies Record<string, Partial<Record<ToolBlend, string>>>;
export type Effect = keyof typeof EFFECTS;

export const DRAWINGS = ['path', 'extrude', 'revolve'] as const;
export type Drawing = (typeof DRAWINGS)[number];

export const AXIS_NAMES = ['x', 'y', 'z'] as const;
export type AxisName = (typeof AXIS_NAMES)[number];

/** One of the world's materials, a colour that becomes one when it is used, or what is there. */
export type Finish = { readonly material: string } | { readonly color: string } | null;

/** The radii that `[` and `]` change, in pixels. */
export const RADII = { least: 2, most: 400 };
export type RadiusName = 'shapeRadius' | 'brushRadius' | 'scatterRadius';

export interface Settings {
  readonly tool: ToolName;
  readonly axes: 'world' | 'local';
  readonly gridSnap: boolean;
  readonly angleSnap: boolean;
  readonly surfaceSnap: boolean;
  /** In metres. Without it, the step follows the view's scale. */
  readonly gridStep: number | undefined;
  /** In degrees. */
  readonly angleStep: number;

  readonly shape: string;
  readonly drawing: Drawing;
  readonly blend: ToolBlend;
  readonly finishes: Readonly<Record<ToolBlend, Finish>>;
  readonly shapeRadius: number;
  readonly brushRadius: number;
  /** A blend's width, as a share of the radius. */
  readonly shapeSoftness: number;
  readonly brushSoftness: number;
  readonly edge: string;
  readonly edgeSteps: number;
  /** It takes the place of `blend`, if it has a name for that. */
  readonly effect: Effect | undefined;
  /** As shares of the radius. */
  readonly blendWidth: number;
  readonly blendDepth: number;
  readonly blendMix: number;
  readonly pressure: boolean;
  readonly symmetry: readonly AxisName[];

  /** Without it, the selected placement's creation. */
  readonly scattered: string | undefined;
  readonly scatterRadius: number;
  /** At 1, copies nearly touch. */
  readonly density: number;
  readonly randomTurn: boolean;
  /** The share by which a copy may be smaller or larger. */
  readonly scaleSpread: number;
  /** Whether copies lean with the surface. */
  readonly alignCopies: boolean;

  readonly ghosts: boolean;
  /** Of lights, fog volumes and cameras. */
  readonly lightIcons: boolean;
  /** What has the gizmo in place of that camera: its target, or a point of its path. */
  readonly cameraPart: { readonly camera: string; readonly part: 'target' | number } | undefined;
  /** Where the human figure stands. */
  readonly figure: Vector | undefined;
  /** What scrolling does. `auto` zooms with a wheel and orbits with a trackpad. */
  readonly scrolling: 'auto' | 'zoom' | 'orbit';
}

export const FIRST_SETTINGS: Settings = {
  tool: 'move',
  axes: 'world',
  gridSnap: true,
  angleSnap: true,
  surfaceSnap: false,
  gridStep: undefined,
  angleStep: 15,
  shape: 'box',
  drawing: 'path',
  blend: 'union',
  finishes: { union: null, subtract: null, intersect: null, paint: { color: '#2f6fd0' } },
  shapeRadius: 40,
  brushRadius: 14,
  shapeSoftness: 0,
  brushSoftness: 0.5,
  edge: 'round',
  edgeSteps: 3,
  effect: undefined,
  blendWidth: 0.25,
  blendDepth: 0.2,
  blendMix: 0.5,
  pressure: true,
  symmetry: [],
  scattered: undefined,
  scatterRadius: 70,
  density: 0.4,
  randomTurn: true,
  scaleSpread: 0.2,
  alignCopies: false,
  ghosts: true,
  lightIcons: true,
  cameraPart: undefined,
  figure: undefined,
  scrolling: 'auto',
};

export function radiusNameOf(tool: ToolName): RadiusName {
  return tool === 'shape' ? 'shapeRadius' : tool === 'scatter' ? 'scatterRadius' : 'brushRadius';
}
