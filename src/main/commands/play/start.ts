import { PLAY_CAMERAS } from '../../../shared/protocol/play';
import { Refusal } from '../../../shared/refusal';
import { counted } from '../../../shared/wording';
import { oneOf, optional } from '../arguments';
import { type Answer, type Context, defineCommand } from '../command';
import { NOT_PLAYING, playerRun, startFrom, upToSeats } from './running';

const CAMERA_WORDS = {
  third: 'in third person',
  first: 'in first person',
  free: 'with a free camera',
};

/** A view that there is already has taken the change by then. */
export async function standing(context: Context): Promise<Answer> {
  const { status, run } = context.host.play;
  if (!context.viewless) await (await context.link()).ready();
  if (!status) return { text: 'not playing', data: { playing: false } };
  const { camera, hasPlayer, paused, tape } = status;
  const players = run!.simulation.seats.length;
  const doing = hasPlayer ? `playing ${CAMERA_WORDS[camera]}` : 'running without a player';
  return {
    text: [
      doing,
      players > 1 && `${players} players`,
      `tick ${run!.tick}`,
      paused && 'paused',
      tape,
    ]
      .filter(Boolean)
      .join(', '),
    data: { playing: true, tick: run!.tick, ...status },
  };
}

export const startCommands = [
  defineCommand({
    name: 'world.play',
    summary: 'Says whether the simulation runs, and how.',
    args: {},
    run: (_args, context) => standing(context),
  }),

  defineCommand({
    name: 'world.play start',
    summary:
      "Starts the simulation from tick 0, with a player at the world's spawn point. Without one, or with `here`, the player starts on the ground before the camera. Several PLAYERS split the screen.",
    args: {
      camera: optional(oneOf(PLAY_CAMERAS)),
      place: optional(oneOf(['here', 'spawn'])),
      players: optional(upToSeats),
    },
    async run({ camera = 'third', place, players = 1 }, context) {
      const from = await startFrom(context, place === 'here');
      await context.host.play.start({ camera, players, from });
      return standing(context);
    },
  }),

  defineCommand({
    name: 'world.play simulate',
    summary: 'Starts the simulation from tick 0 with no player, and leaves the camera alone.',
    args: {},
    async run(_args, context) {
      await context.host.play.start({ camera: 'free', players: 0 });
      return standing(context);
    },
  }),

  defineCommand({
    name: 'world.play camera',
    summary:
      "Follows every player, or the one in SEAT, in third or first person; or gives back the view's own camera.",
    args: { camera: oneOf(PLAY_CAMERAS), seat: optional(upToSeats) },
    run({ camera, seat }, context) {
      const { play } = context.host;
      if (camera !== 'free') playerRun(context, seat);
      else if (!play.run) throw new Refusal(NOT_PLAYING);
      else if (seat) throw new Refusal('a free camera belongs to no seat');
      if (camera === 'free' || !seat || !play.follows) play.set({ camera, ownCameras: [] });
      else play.set({ ownCameras: Object.assign([...play.ownCameras], { [seat - 1]: camera }) });
      return standing(context);
    },
  }),

  defineCommand({
    name: 'world.play stop',
    summary:
      'Puts back all that has moved, and the camera. Edits that were made meanwhile stay, unless `undo` is given.',
    args: { edits: optional(oneOf(['undo'])) },
    async run({ edits }, context) {
      const { play } = context.host;
      const { run } = play;
      if (!run) return standing(context);
      await play.stop();
      const undone = edits ? run.outset.restore() : 0;
      await standing(context);
      const more = edits ? `, and undid ${counted(undone, 'edit')}` : '';
      return {
        text: `stopped at tick ${run.tick}${more}`,
        data: { playing: false, tick: run.tick, undone },
      };
    },
  }),
];
