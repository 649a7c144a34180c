/** What the host tells every view of the open world and its bakes. */
import type { FileBoxes } from '../assets/file-boxes';
import type { KeyPath } from '../document/fault';
import type { Vector } from '../geometry/vector';
import type { Selection } from './edits';
import type { ShaderStanding } from './materials';
import type { PlayStatus } from './play';
import type { SamplerName } from './sampler';

export interface Problem {
  /** A cancelled bake stops an export as an error does, but `Status` does not list it. */
  readonly severity: 'error' | 'warning' | 'cancelled';
  readonly message: string;
}

export type BakeState = 'baking' | 'baked' | 'refused' | 'cancelled';

export interface GroupStatus extends Pick<
  CreationStatus,
  'name' | 'cell' | 'triangles' | 'size' | 'state'
> {
  /** From its creation to its node. */
  readonly path: KeyPath;
}

/** Over its main solid and its bake groups. */
export interface CreationStatus {
  readonly name: string;
  /** Of the first of those. */
  readonly cell: number;
  /** It changes whenever a picture of the creation would. The view has all that it stands for. */
  readonly look: string;
  readonly placements: number;
  /** Of the mesh that is shown, which may be standing in for a newer one. */
  readonly triangles: number;
  /** Of that mesh too, in metres. */
  readonly size: Vector | undefined;
  readonly state: BakeState;
  readonly warned: boolean;
  readonly groups: readonly GroupStatus[];
}

/** Chunks. The total grows while creations are still being surveyed. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

/** `Status` lists no more than this many placements, and as many nodes. A mirror has them all. */
export const MOST_SELECTED_LISTED = 256;

/** Work that an editor left unsaved. `world.recover` restores or discards it. */
export interface RecoveryOffer {
  /** When that editor stopped, in milliseconds since 1970. */
  readonly time: number;
  /** Whether the file has changed since the work began. */
  readonly fileChanged: boolean;
}

/** A command was refused, and the user has a choice. `world.dismiss` declines it. */
export type Prompt =
  /** With the command that was to open another world, or with none for a reload. */
  | { readonly kind: 'unsaved'; readonly next?: string }
  /** An untitled world needs a name. With the command that waits for it to be saved, if one does. */
  | { readonly kind: 'unnamed'; readonly next?: string }
  /** With the path that it was to be saved as, if that was another. */
  | { readonly kind: 'save-failed'; readonly cause: string; readonly path?: string };

export interface Status {
  readonly path: string;
  readonly title: string;
  /** Whether it has no file yet. */
  readonly untitled: boolean;
  /** Missing when nothing is being baked. */
  readonly progress: Progress | undefined;
  readonly sampler: SamplerName;
  readonly creations: readonly CreationStatus[];
  /** For the creations in which nodes are selected. */
  readonly fileBoxes?: FileBoxes;
  readonly materialShaders?: readonly ShaderStanding[];
  readonly paneShaders?: readonly ShaderStanding[];
  readonly cameras: readonly string[];
  readonly problems: readonly Problem[];
  /** Whether there are unsaved edits. */
  readonly dirty: boolean;
  /** The labels of the steps that would be undone and redone. */
  readonly undo: string | undefined;
  readonly redo: string | undefined;
  /** How many steps can be undone. */
  readonly steps: number;
  readonly selection: Selection & { readonly count: number };
  /** Whether the file has changed under unsaved edits. `world.resolve` settles it. */
  readonly conflict: boolean;
  readonly recovery: RecoveryOffer | undefined;
  readonly prompt: Prompt | undefined;
  /** While the simulation runs. */
  readonly play?: PlayStatus;
}
