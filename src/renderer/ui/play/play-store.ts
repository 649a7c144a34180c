/** What the page knows of play, and how its steering reaches the host and the camera. */
import { create } from 'zustand';

import { sameJson } from '../../../shared/document/json';
import type { Pose } from '../../../shared/geometry/pose';
import { aimed } from '../../../shared/play/follow-camera';
import type { PlayStatus, Steering } from '../../../shared/protocol/play';
import type { Poses } from '../../../shared/protocol/poses';
import { Pilot } from '../../tools/play/pilot';
import { connection } from '../connection';
import { useEditor } from '../store';
import { useViewport } from '../viewport/view-store';

interface PlayState {
  /** The latest that the view has. */
  readonly tick: number;
  /** Whether the pointer is locked to the viewport and looks around, or the last request for that failed. */
  readonly mouse: 'free' | 'locked' | 'refused';
}

export const usePlay = create<PlayState>(() => ({ tick: 0, mouse: 'free' }));

export const pilot = new Pilot();

export function playStatus(): PlayStatus | undefined {
  return useEditor.getState().status?.play;
}

/** Whether the camera is the player's, and so the keys and the mouse are too. */
export function isFollowed(play: PlayStatus | undefined): boolean {
  return play !== undefined && play.camera !== 'free';
}

let sent: Steering | undefined;

/** After anything that may have changed the pilot. */
export function steer(): void {
  const { steering } = pilot;
  if (sameJson(steering, sent)) return;
  if (steering.turned !== sent?.turned) useViewport.getState().viewer?.aimAgain();
  sent = steering;
  // A host that has gone is reported elsewhere.
  connection.then(({ host }) => host.steer(steering)).catch(() => undefined);
}

export function notePoses(poses: Poses | null): void {
  pilot.following = poses?.camera?.following;
  usePlay.setState({ tick: poses?.tick ?? 0 });
}

export function aim(pose: Pose): Pose {
  return pilot.following ? aimed(pose, pilot.following, pilot.turned) : pose;
}
