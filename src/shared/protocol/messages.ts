/** All that the host and a view say to each other. The host owns the world; a view only shows it. */
import type { Light, Material, Sky } from '../document/schema';
import type { Box } from '../geometry/box';
import type { Pose } from '../geometry/pose';
import type { Chunk } from '../mesh/chunk';
import type { Status } from './status';

export const DEBUG_VIEWS = ['off', 'depth', 'normal', 'material-id'] as const;
export type DebugView = (typeof DEBUG_VIEWS)[number];

/** The longest side of a picture, in pixels. Every WebGPU device allows it. */
export const LARGEST_PICTURE = 8192;

export const MOST_LEVELS = 63;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The visible placements of one creation. */
export interface Instances {
  readonly creation: string;
  readonly ids: Uint32Array;
  /** Sixteen for each, column by column. */
  readonly matrices: Float32Array;
  /** This many come first. The rest are mirrored, and so wind the other way. */
  readonly unmirrored: number;
}

/** A world without its meshes. */
export interface Scene {
  /** Counts the worlds opened. It stays the same over a reload, and so does the view's camera. */
  readonly opening: number;
  /** Where the view starts. Without it, the view frames the whole world. */
  readonly camera: Pose | undefined;
  readonly materials: readonly (Material & { readonly name: string })[];
  readonly lights: readonly Light[];
  readonly sky: Sky | undefined;
  readonly instances: readonly Instances[];
}

/** Which bake's chunks a creation shows. */
export interface ShownMesh {
  readonly creation: string;
  readonly bake: number;
  /** The material name for each index in the chunks; none for the default. */
  readonly palette: readonly (string | undefined)[];
  readonly bounds: Box;
}

export interface Picture extends Size {
  /** Opaque sRGB, row by row from the top. */
  readonly rgba: Uint8Array;
}

export interface Pixel {
  /** The placement's. */
  readonly id: number | null;
  /** Along the ray, in metres. */
  readonly depth: number | null;
  /** In nits, before exposure. */
  readonly luminance: number;
}

export interface ViewState extends Size {
  readonly pose: Pose;
  readonly debugView: DebugView;
  /** The ground grid. Captures never show it. */
  readonly grid: boolean;
}

export interface ViewApi {
  setScene(scene: Scene): void;
  /** They are drawn once `showMeshes` names their bake, and at once if it already has. */
  addChunks(bake: number, chunks: readonly Chunk[]): Promise<void>;
  /** Frees the chunks of every other bake. `complete` says that no more are on their way. */
  showMeshes(meshes: readonly ShownMesh[], complete: boolean): void;
  setStatus(status: Status): void;
  state(): ViewState;
  change(changes: Partial<Omit<ViewState, keyof Size>>): void;
  /** Fits the world, or one creation's first placement, into the picture. */
  frame(creation?: string): void;
  /** Resolves when the window, if there is one in sight, shows all that the view holds. */
  presented(): Promise<void>;
  capture(): Promise<Picture>;
  pixel(x: number, y: number): Promise<Pixel>;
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
  /** The view is listening: the host starts to send. */
  hello(): void;
  commands(): CommandHelp[];
  /** `path` is relative to the open world's folder. Hidden entries are left out. */
  folder(path: string): Promise<Folder>;
  /** Runs console text, and stops after the first command that fails. */
  run(text: string): Promise<CommandResult[]>;
}
