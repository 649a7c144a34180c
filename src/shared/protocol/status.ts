/** What the host tells every view of the open world and its bakes. */

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

export type BakeState = 'baking' | 'baked' | 'refused' | 'cancelled';

export interface CreationStatus {
  readonly name: string;
  readonly cell: number;
  readonly placements: number;
  readonly triangles: number;
  readonly state: BakeState;
  readonly warned: boolean;
}

/** Chunks. The total grows while creations are still being surveyed. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface Status {
  readonly path: string;
  readonly title: string;
  /** Missing when nothing is being baked. */
  readonly progress: Progress | undefined;
  readonly creations: readonly CreationStatus[];
  readonly cameras: readonly string[];
  readonly problems: readonly Problem[];
}
