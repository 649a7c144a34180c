/** What the page knows of play, and how its steering reaches the host and the camera. */
import { create } from 'zustand';

import { sameJson } from '../../../shared/document/json';
import type { Pose } from '../../../shared/geometry/pose';
import { LIMITS } from '../../../shared/limits';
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

/** By seat. The first has the keys and the mouse. */
export const pilots = Array.from({ length: LIMITS.seats }, () => new Pilot());
export const [pilot] = pilots;

export function playStatus(): PlayStatus | undefined {
  return useEditor.getState().status?.play;
}

/** Whether the camera is the player's, and so the keys and the mouse are too. */
export function isFollowed(play: PlayStatus | undefined): boolean {
  return play !== undefined && play.camera !== 'free';
}

/** By seat. The host takes a seat that it has not heard of to be at rest. */
const sent: Steering[] = pilots.map(({ steering }) => steering);

/** After anything that may have changed a pilot. */
export function steer(): void {
  pilots.forEach(({ steering }, seat) => {
    if (sameJson(steering, sent[seat])) return;
    if (seat === 0 && steering.turned !== sent[0].turned) useViewport.getState().viewer?.aimAgain();
    sent[seat] = steering;
    // A host that has gone is reported elsewhere.
    connection.then(({ host }) => host.steer({ ...steering, seat })).catch(() => undefined);
  });
}

export function notePoses(poses: Poses | null): void {
  const seats = [poses, ...(poses?.otherSeats ?? [])];
  pilots.forEach((each, seat) => (each.following = seats[seat]?.camera?.following));
  usePlay.setState({ tick: poses?.tick ?? 0 });
}

export function aim(pose: Pose): Pose {
  return pilot.following ? aimed(pose, pilot.following, pilot.turned) : pose;
}
