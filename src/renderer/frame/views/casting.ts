/** Brings a view's worlds, and its players' cameras, to one moment of play or of a preview. */
import type { ViewState } from '../../../shared/protocol/messages';
import type { SeatView } from '../../../shared/protocol/poses';
import { HOME } from '../../../shared/views/faces';
import type { Shown } from '../motion/playhead';
import { shotOf } from './shots';
import type { Stage } from './stage';

/** @param isGliding Only then is another frame sure to come, so only then may a body wait for its beat. */
export function cast(stage: Stage, shown: Shown, state: ViewState, isGliding: boolean): void {
  const { time = state.preview?.time, glide, far = {}, otherSeats = [], figures } = shown;
  const seats: readonly SeatView[] = [shown, ...otherSeats];
  for (const { key, content, motion, bodies } of stage.worlds.values()) {
    const driven = Object.hasOwn(far, key) ? far[key] : undefined;
    const posed =
      key === HOME ? shown.posed : time === undefined ? new Map() : motion.at(time, { driven });
    const fades = seats.map(({ camera, fade }) =>
      (camera?.world ?? HOME) === key || fade?.twin !== undefined ? fade : undefined,
    );
    content.pose(isGliding && state.rates ? bodies.held(posed, stage.now) : posed, fades);
  }
  const shots = seats.map(({ camera }) => camera && shotOf(stage, camera, state));
  stage.cast = { time, shots, figures, isExact: glide === undefined ? undefined : glide === 0 };
}
