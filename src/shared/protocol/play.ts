/** What a page and its host say to each other about play, besides the poses. Angles are in degrees. */

/** Behind the player, in the player's eyes, or the view's own. */
export const PLAY_CAMERAS = ['third', 'first', 'free'] as const;
export type PlayCamera = (typeof PLAY_CAMERAS)[number];
export type Person = Exclude<PlayCamera, 'free'>;

export interface Look {
  /** About +Y, so to the left. At 0 it is along -Z. */
  readonly heading: number;
  /** Upward. */
  readonly pitch: number;
}

/** The state of a page's keys, mouse and gamepad. */
export interface Steering {
  /** From 0, which is the default. A page steers each further seat by a gamepad. */
  readonly seat?: number;
  /** From -1 to 1. */
  readonly right: number;
  readonly forward: number;
  readonly jump: boolean;
  readonly run: boolean;
  /** The sum of all that this page has ever turned. */
  readonly turned: Look;
  /** How far behind the player the camera wants to be, in the player's heights. */
  readonly distance: number;
}

/** Lets a page turn the camera of a tick at once, by what it has turned since. */
export interface Following {
  /** Where that camera looks. */
  readonly look: Look;
  /** The page's `turned`, as far as that look includes it. */
  readonly turned: Look;
  /** In metres: how far back the camera has room, and would have after a turn each way. */
  readonly room: Readonly<Record<'ahead' | 'left' | 'right' | 'up' | 'down', number>>;
}

export interface PlayStatus {
  /** Counts the starts. */
  readonly run: number;
  /** The first seat's. */
  readonly camera: PlayCamera;
  /** Without one, the world runs by itself. */
  readonly hasPlayer: boolean;
  /** By seat, up to the last that is taken: its camera, or null if it is empty. */
  readonly seats: readonly (PlayCamera | null)[];
  readonly paused: boolean;
  /** Ticks in a second of real time, and in one of the world's. */
  readonly pace: number;
  readonly rate: number;
  readonly lockstep: boolean;
  readonly tape: 'recording' | 'replaying' | undefined;
}

export interface PlayApi {
  /** It holds until the next, or until the page has gone. */
  steer(steering: Steering): void;
}
