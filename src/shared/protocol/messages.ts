/** All that the host and a view say to each other. The host owns the world; a view only shows it. */
import type { Fog, FogVolume } from '../document/look/fog';
import type { Lens } from '../document/look/lens';
import type { Paint } from '../document/look/paint';
import type { RenderSettings } from '../document/look/render';
import type { Light, Material, Sky } from '../document/schema';
import type { Side } from '../document/views/layout';
import type { Affine } from '../geometry/affine';
import type { Box } from '../geometry/box';
import type { Pose } from '../geometry/pose';
import type { Vector } from '../geometry/vector';
import type { LevelNode } from '../mesh/levels/hierarchy';
import type { MotionPlan } from '../motion/plan';
import {
  type Evidence,
  type EvidenceCapture,
  type EvidenceRequest,
  type Overlay,
  OVERLAYS,
} from './diagnostics';
import type { PinnedExposure } from './display';
import type { FeatureFacts, FeatureName, Quality, QualityFacts, Switches } from './features';
import type { ProbeInquiry, ProbeReport } from './indirect';
import type { MaterialApi } from './materials';
import type { FrameReading, Hit, RecordFacts, SceneFacts, UploadCost } from './measures';
import type { Poses, Preview } from './poses';
import type { CompileError, ProgramCode, ShaderSet, ShaderStatus } from './shaders';
import type { Slice, SliceFacts, SliceMode, SliceRequest } from './slice';
import type { Status } from './status';
import type {
  Clock,
  FaceApi,
  FaceHit,
  PaneFacts,
  PanePointer,
  SceneViews,
  ViewsFacts,
} from './views';

export const DEBUG_VIEWS = [
  'off',
  'depth',
  'normal',
  'material-id',
  'level',
  'ao',
  'shadow',
  'motion',
  'bloom',
  'luminance',
  'indirect',
  'probes',
  'rates',
] as const;
export type DebugView = (typeof DEBUG_VIEWS)[number];

/** All that `world.debug-view` takes. */
export const VIEW_NAMES = [...DEBUG_VIEWS, ...OVERLAYS] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

export const CULL_MODES = ['off', 'frustum', 'occlusion'] as const;
export type CullMode = (typeof CULL_MODES)[number];

/** The longest side of a picture, in pixels. Every WebGPU device allows it. */
export const LARGEST_PICTURE = 8192;

export const MOST_LEVELS = 63;

/** For each pixel of a path-traced picture. */
export const MOST_PATHS = 16_000;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Visible placements, as columns. */
export interface Placements {
  readonly ids: Uint32Array;
  /** For each, a place in `names`. */
  readonly creations: Uint32Array;
  readonly names: readonly string[];
  /** Sixteen for each, column by column. */
  readonly matrices: Float32Array;
  /** By id, for those that are recoloured. */
  readonly colors: readonly (readonly [id: number, color: string])[];
}

export interface PlacementChanges {
  /** New or changed. */
  readonly set: Placements;
  /** Ids, or every placement that is not in `set`. */
  readonly removed: Uint32Array | 'others';
}

export interface Carrier {
  readonly id: number;
  readonly creation: string;
  readonly toWorld: Affine;
}

/** A world without its meshes and placements. */
export interface Scene {
  /** Counts the worlds opened. It stays the same over a reload, and so does the view's camera. */
  readonly opening: number;
  /** Where the view starts. Without it, the view frames the whole world. */
  readonly camera: Pose | undefined;
  readonly cameraName?: string;
  /** Of the cameras that have one. */
  readonly lenses?: readonly (Lens & { readonly camera: string })[];
  readonly materials: readonly (Material & { readonly name: string })[];
  /** In the world's frame, at rest. */
  readonly lights: readonly Light[];
  readonly sky: Sky | undefined;
  readonly fog?: Fog;
  readonly fogVolumes?: readonly FogVolume[];
  readonly paints?: readonly Paint[];
  /** The visible placements that anything rides or follows, at rest. */
  readonly carriers?: readonly Carrier[];
  readonly render: RenderSettings;
  readonly views?: SceneViews;
}

/** A packed part of a mesh. A view keeps it for as long as a shown mesh names it. */
export interface SentPiece {
  readonly id: number;
  readonly words: Uint32Array;
}

/** A `LevelNode`, with its piece by id. While a creation is being baked, many have no parent. */
export interface MeshNode extends Pick<LevelNode, 'level' | 'parent' | 'error' | 'bounds'> {
  readonly piece: number;
  readonly triangles: number;
  /** A place in its mesh's `parts`. A node and its parent are of one part. */
  readonly part: number;
  /** In a skin: the rows from each vertex to its weights. */
  readonly weightRows?: number;
}

/** A creation's main solid, or one of its bake groups. */
export interface MeshPart {
  /** Missing for the main solid. */
  readonly group: string | undefined;
  readonly cell: number;
  /** The material that it is made of, if that is glass. */
  readonly glass?: string;
  /** The motion slot that it rides. */
  readonly slot?: string;
  /** Of a skin: the slot of each, and the box around the vertices that it has a share in. */
  readonly members?: readonly { readonly slot?: string; readonly reach?: Box }[];
  /** An unbaked mesh may be open or inside out, so it is drawn in both windings. */
  readonly isTwoSided: boolean;
  /** The material name for each index in its pieces; none for the default. */
  readonly palette: readonly (string | undefined)[];
}

export interface ShownMesh {
  readonly creation: string;
  readonly parts: readonly MeshPart[];
  /** Around all of its nodes. */
  readonly bounds: Box;
  readonly nodes: readonly MeshNode[];
}

/** A mesh that stands alone, with all of its pieces. */
export interface Sketch {
  readonly mesh: ShownMesh;
  readonly pieces: readonly SentPiece[];
}

export interface MeshChanges {
  readonly set: readonly ShownMesh[];
  /** Creations. */
  readonly removed: readonly string[];
  /** What is still on its way. */
  readonly awaited: 'chunks' | 'levels' | 'nothing';
}

export interface Picture extends Size {
  /** Opaque sRGB, row by row from the top. */
  readonly rgba: Uint8Array;
}

export interface Probe {
  readonly hit: Hit | null;
  /** In place of that. */
  readonly face?: FaceHit;
  /** In nits, before exposure. */
  readonly luminance: number;
}

/** All that lies on the side that the unit `normal` points to is cut away. */
export interface Section {
  readonly point: Vector;
  readonly normal: Vector;
}

export interface ViewState extends Size {
  readonly pose: Pose;
  readonly debugView: DebugView;
  readonly overlay: Overlay | null;
  /** Whether an overlay takes the colour out of all but its findings. */
  readonly focus: boolean;
  readonly switches: Switches;
  /** The world's camera whose lens the view has. It keeps that when it moves away. */
  readonly camera: string | null;
  /** The world's camera that the first seat's pane looks through, in place of `pose`. */
  readonly override: string | null;
  /** One of the world's, or of `BUILT_IN_LAYOUTS`. */
  readonly layout: string;
  /** Of the parallel panes. One that is missing shows the whole world. */
  readonly sides: Readonly<Partial<Record<Side, Pose>>>;
  readonly clock: Clock;
  readonly pointer: PanePointer | null;
  /** Whether small and far work is brought up to date less often. */
  readonly rates: boolean;
  /** From 0: the player whose own figure may fade. A mirror's view has none. */
  readonly seat: number | null;
  readonly exposure: PinnedExposure;
  /** With `auto`, the adapter decides. */
  readonly quality: Quality | 'auto';
  /** Of the shown size, at which samples are rendered. With `auto`, the world decides. */
  readonly renderScale: number | 'auto';
  /** For each pixel, while the `reference` switch is on. With `auto`, the quality decides. */
  readonly paths: number | 'auto';
  /** The ground grid. Captures never show it, nor the outlines. */
  readonly grid: boolean;
  readonly cull: CullMode;
  /** A level for every placement. A creation with fewer shows its last. */
  readonly detail: 'auto' | number;
  /** Creations whose placements are not drawn. */
  readonly hiddenGroups: readonly string[];
  /** The only placements that are drawn, if there are any. */
  readonly isolated: readonly number[];
  readonly section: Section | null;
  /** What of the field the section's plane shows, while there is one. */
  readonly slice: SliceMode;
  readonly selected: readonly number[];
  readonly hovered: number | null;
  /** Without one, and outside play, all is at rest. */
  readonly preview: Preview | null;
  /** Whether a picture that has not changed is left as it is. */
  readonly cadence: boolean;
  /** Whether each pass is timed. */
  readonly timing: boolean;
  /** Shown in place of the picture, as that pass leaves it. */
  readonly shownTexture: { readonly pass: string; readonly texture: string } | null;
}

/** How a view is given one world. */
export interface WorldApi extends MaterialApi, FaceApi {
  setScene(scene: Scene): void;
  /** Rejects, and keeps what it had, if there is no memory for them. */
  addPieces(pieces: readonly SentPiece[]): Promise<void>;
  changeMeshes(changes: MeshChanges): Promise<void>;
  changePlacements(changes: PlacementChanges): void;
  setMotion(plan: MotionPlan): void;
}

export interface ViewApi extends WorldApi {
  /** Comes first, and again after every `hello`. The view then holds nothing else. */
  start(shaders: ShaderSet): void;
  /** Makes a call about a world that openings lead to. The first is `setScene`. */
  tellFarWorld(key: string, call: keyof WorldApi, args: readonly unknown[]): unknown;
  /** Lets all others go. */
  keepFarWorlds(keys: readonly string[]): void;
  /** A tick of play. Null ends play, and puts all back where the world has it. */
  setPoses(poses: Poses | null): void;
  setStatus(status: Status): void;

  /** Compiles their pipelines, and holds them ready. */
  tryShaders(programs: readonly ProgramCode[]): Promise<CompileError[]>;
  /** Puts these of the last programs tried to use. */
  useShaders(files: readonly string[], status: ShaderStatus): void;

  state(): ViewState;
  change(changes: Partial<Omit<ViewState, keyof Size>>): void;
  /** Fits the world, one creation's first placement, or some placements into the picture. */
  frame(subject?: string | readonly number[]): void;
  /** Resolves when the window, if there is one in sight, shows all that the view holds. */
  presented(): Promise<void>;
  /** A still with all of its samples, which owes nothing to earlier frames. Default: the view's size. */
  capture(size?: Size): Promise<Picture>;
  /** As `capture`, with and without the overlay, which must be on. */
  captureEvidence(size?: Size): Promise<EvidenceCapture>;
  /** Draws what a window would have by now, unless the world or the camera has changed since the last frame. */
  rest(): Promise<void>;
  /** The next frame, as a window would get it. */
  captureNext(): Promise<Picture>;
  probe(x: number, y: number): Promise<Probe>;
  /** Resolves when the bounced light has settled, for the world and the camera as they are. */
  settleLight(): Promise<void>;
  /** Settles it too. It is refused while bounced light does not run. */
  inspectProbes(inquiry: ProbeInquiry): Promise<ProbeReport>;
  /** Once the slice is up to date. Null if it shows nothing. */
  sliceFacts(): Promise<SliceFacts | null>;

  /** Draws this many whole frames. With `cold`, the first redraws what is otherwise kept. */
  measure(frames: number, options?: { cold?: boolean; timing?: boolean }): Promise<FrameReading[]>;
  /** How many frames were drawn in all, and the latest of them. */
  history(): { drawn: number; frames: FrameReading[] };
  /** As of the next frame. */
  featureFacts(name: FeatureName): FeatureFacts;
  qualityFacts(): QualityFacts;
  /** In seconds: of its screens and cameras. */
  time(): number;
  /** From the bottom up. */
  panes(): PaneFacts[];
  /** It draws a frame if the last one is out of date. */
  viewsFacts(): Promise<ViewsFacts>;
  /** Puts the pointer over a pixel, or takes it away. Gives what it then is to a shader pane. */
  point(pixel: readonly [number, number] | null, isPressed: boolean): Promise<PanePointer | null>;
  /** Empties the pictures that shader panes feed back. */
  restartPanes(): void;
  sceneFacts(): SceneFacts;
  recordFacts(id: number): RecordFacts | null;
  compact(): UploadCost;
  /** Destroys the device, and resolves when the view has asked the host to start again. */
  loseDevice(): Promise<void>;
}

export interface ArgumentHelp {
  readonly name: string;
  readonly optional: boolean;
  readonly choices: readonly string[];
}

export interface CommandHelp {
  /** One word, or a word and a verb. */
  readonly name: string;
  readonly summary: string;
  readonly usage: string;
  readonly args: readonly ArgumentHelp[];
}

export interface CommandResult {
  readonly ok: boolean;
  /** The answer, or the cause of the failure. */
  readonly text: string;
  /** What `--json` prints. */
  readonly data?: unknown;
}

/** For the file dialog of a browser, which cannot tell the host a path by itself. */
export interface Folder {
  /** Ends in the separator, so that a name can be put after it. */
  readonly path: string;
  readonly folders: readonly string[];
  readonly files: readonly string[];
}

export interface HostApi {
  /** The view is listening and holds nothing, perhaps because it lost its device: the host sends it all. */
  hello(cause?: 'lost'): void;
  /** This end answers `SamplerApi` and `PainterApi` too, for as long as it is open. */
  offerSampler(): void;
  /** Where the view's eye has come to rest. Bakes begin with the chunks nearest to it. */
  lookFrom(eye: Vector): void;
  /** `file` is one of `ShaderStatus.files`. */
  shaderText(file: string): Promise<string>;
  saveShader(file: string, text: string): Promise<void>;
  /** `file` is that of one of the world's shader panes. */
  paneText(file: string): string;
  /** Resolves when the view has it, or has refused it. */
  savePane(file: string, text: string): Promise<void>;
  /** A coarse mesh of a creation that is not placed. Nothing if it cannot be baked. */
  sketch(creation: string): Promise<Sketch | undefined>;
  /** Null if the plane cuts no solid. */
  slice(request: SliceRequest): Promise<Slice | null>;
  /** Null if the edition that the request knows still holds. */
  diagnose(request: EvidenceRequest): Promise<Evidence | null>;
  commands(): CommandHelp[];
  /** `path` is relative to the open world's folder. Hidden entries are left out. */
  folder(path: string): Promise<Folder>;
  /** Runs console text, and stops after the first command that fails. */
  run(text: string): Promise<CommandResult[]>;
}
