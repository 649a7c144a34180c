import { sameJson } from '../../../shared/document/json';
import type { World } from '../../../shared/document/schema';
import type { Move } from '../../../shared/document/views/camera';
import { orbitedAbout } from '../../../shared/geometry/pose';
import { LIMITS } from '../../../shared/limits';
import type { ViewState } from '../../../shared/protocol/messages';
import { Refusal } from '../../../shared/refusal';
import { counted, rounded } from '../../../shared/wording';
import { number, optional, text, wholeNumber } from '../arguments';
import { defineCommand, settledView } from '../command';
import { checkPictureName, numberedPath, writePicture } from '../picture';

/** Without a camera that sets the time, in a second. */
const FRAME_RATE = 30;

/** The one that the view looks through or still stands at, if that moves. */
function movingCameraOf(
  { cameras = {} }: World,
  { override, camera, pose }: ViewState,
): [string, Move] | [] {
  const name = override ?? camera ?? '';
  if (!Object.hasOwn(cameras, name)) return [];
  const { move, position } = cameras[name];
  return move && (override !== null || sameJson(position, pose.position)) ? [name, move] : [];
}

export const filmCommand = defineCommand({
  name: 'world.frames',
  summary:
    "Writes settled pictures, numbered after PATH's stem, over SECONDS of the world's time. A camera that moves goes its whole way, and any other turns once about its target.",
  args: {
    path: text,
    frames: wholeNumber(LIMITS.filmFrames),
    seconds: optional(number(0, LIMITS.seconds)),
  },
  async run({ path, frames, seconds: given }, context) {
    checkPictureName(path);
    if (frames === 0) throw new Refusal('a film needs at least one frame');
    if (context.host.play.run)
      throw new Refusal(
        'a film is made outside play. Use "world.screenshot PATH presented N" in it',
      );
    const { view } = await settledView(context);
    const state = await view.state();
    const [override, move] = movingCameraOf(context.host.world.document, state);
    const from =
      (await view.panes()).find(({ shows }) => shows.type === 'seat')?.pose ?? state.pose;
    const own = move && 'seconds' in move ? move.seconds : undefined;
    const seconds = given ?? own ?? frames / FRAME_RATE;
    // What goes round must not show its first picture twice, and a way with an end must reach that.
    const steps = move?.type === 'path' && !move.closed ? Math.max(frames - 1, 1) : frames;
    const written: { path: string; time: number }[] = [];
    try {
      await view.restartPanes();
      for (let i = 0; i < frames; i++) {
        const time = (seconds * i) / steps;
        const pose = orbitedAbout(from, from.target, (360 * i) / frames, 0);
        await view.change({
          preview: { ...state.preview, time },
          ...(move ? { override } : { pose }),
        });
        written.push({ path: numberedPath(path, i + 1, frames), time });
        await writePicture(written[i].path, await view.capture());
      }
    } finally {
      const { pose, preview, clock } = state;
      await view.change({ pose, preview, clock, override: state.override });
    }
    const rate = seconds > 0 ? `, ${rounded(steps / seconds)} a second` : '';
    const [first, last] = [written[0].path, written.at(-1)!.path];
    return {
      text: `wrote ${counted(frames, 'picture')}${rate}: ${first} to ${last}`,
      data: written,
    };
  },
});
