/** All that a tool can see and do. The page gives it the real editor, and tests a host with no view. */
import type { KeyPath } from '../../shared/document/fault';
import type { LengthUnit } from '../../shared/document/units';
import type { Camera } from '../../shared/document/views/camera';
import type { Box } from '../../shared/geometry/box';
import type { Pose } from '../../shared/geometry/pose';
import type { Mirror } from '../../shared/protocol/edits';
import type { Size, ViewState } from '../../shared/protocol/messages';
import type { QueryApi } from '../../shared/protocol/queries';
import type { PaneFacts } from '../../shared/protocol/views';
import type { Area } from '../../shared/views/layouts';
import type { EditQueue } from './edit-queue';
import type { Lens } from './lens';
import type { Settings } from './settings';

/** In CSS pixels from the viewport's top left. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Pointer extends Point {
  readonly shift?: boolean;
  /** Or Command. */
  readonly ctrl?: boolean;
  readonly alt?: boolean;
  /** From 0 to 1, and only from a pen. */
  readonly pressure?: number;
}

export interface Press extends Pointer {
  readonly button: 'left' | 'middle' | 'right';
}

export interface Work extends Mirror {
  /** The id of the placement whose creation is being sculpted. */
  readonly entered: number | undefined;
  readonly units: LengthUnit;
}

export type Sight = Pick<
  ViewState,
  'pose' | 'section' | 'isolated' | 'hiddenGroups' | 'preview' | 'sides' | 'override' | 'layout'
>;

type Asked<Call extends (...args: never[]) => unknown> = (
  ...args: Parameters<Call>
) => Promise<ReturnType<Call>>;

export interface Editor {
  readonly edits: EditQueue;
  work(): Work;
  enter(placement: number | undefined): void;
  /** What is chosen when nothing is selected, such as an empty. Only the page knows of it. */
  others(): readonly KeyPath[];
  chooseOthers(paths: readonly KeyPath[]): Promise<void>;
  /** Whether the simulation is running, or paused. */
  isPlaying(): boolean;
  sight(): Sight;
  show(changes: Partial<Sight>): void;
  /** Takes the camera there in a short move. */
  glideTo(pose: Pose): Promise<void>;
  /** Of the viewport, in CSS pixels. */
  size(): Size;
  /** Of its layout, from the bottom up and in CSS pixels. None until it can draw. */
  panes(): readonly PaneFacts[];
  /** Where a camera has got to in the picture. Nothing until it can draw. */
  poseOf(camera: Camera): Pose | undefined;
  /** Puts the pointer over any shader pane that is there, or takes it away. Gives whether one has it. */
  touch(point: Point | undefined, isPressed: boolean): Promise<boolean>;
  /** Around the meshes of these placements, or of all. */
  boundsOf(ids?: readonly number[]): Box | undefined;
  readonly cast: Asked<QueryApi['cast']>;
  /** The placement that the picture shows there. Rays meet all at rest, so this serves in play, and while a time is previewed. */
  drawnAt(point: Point): Promise<number | undefined>;
  readonly creationBounds: Asked<QueryApi['creationBounds']>;
  /** Says why something was not done. */
  tell(text: string): void;
  /** From 0 up to 1. */
  random(): number;
}

/** Its pose, its size and its lens are those of the pane that the tools work in. */
export interface Bench extends Editor {
  size(): Area;
  settings(): Settings;
  adjust(changes: Partial<Settings>): void;
  lens(): Lens;
}

export function gap(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
