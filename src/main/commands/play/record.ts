import { Refusal } from '../../../shared/refusal';
import { counted, listed, quoted } from '../../../shared/wording';
import { oneOf, optional, text } from '../arguments';
import { defineCommand } from '../command';
import { reachedTick, startFrom } from './running';

export const recordCommands = [
  defineCommand({
    name: 'world.record start',
    summary:
      'Starts play again from tick 0, and records its inputs, edits and hashes. PATH ends in `.replay.json`.',
    args: { path: text },
    async run({ path }, context) {
      // The ending also keeps a slip from writing over a world.
      if (!path.toLowerCase().endsWith('.replay.json'))
        throw new Refusal(`${path}: a recording's name must end in .replay.json`);
      const { play } = context.host;
      const [camera, players] = [
        play.status?.camera ?? 'third',
        play.run?.simulation.seats.length ?? 1,
      ];
      await play.start({ camera, players, from: await startFrom(context), record: path });
      return { text: `recording to ${path}`, data: { path } };
    },
  }),

  defineCommand({
    name: 'world.record stop',
    summary: 'Writes the recording, and plays on. The end of play writes it too.',
    args: {},
    async run(_args, { host: { play } }) {
      const data = await play.endRecording();
      if (!data) throw new Refusal('nothing is being recorded');
      return { text: `wrote ${data.path}: ${counted(data.ticks, 'tick')}`, data };
    },
  }),

  defineCommand({
    name: 'world.replay',
    summary:
      'Plays a recording in the open world, or with `recorded` in its own, and pauses at its end. ' +
      'Fails at the first tick that differs.',
    args: { path: text, world: optional(oneOf(['recorded'])) },
    async run({ path, world }, context) {
      const { play } = context.host;
      const camera = play.run?.hasPlayer ? play.camera : 'third';
      const run = await play.start({
        camera,
        players: 1,
        replay: { path, world: world ?? 'open' },
      });
      const replay = run.replay!;
      play.set({ paused: replay.isOver });
      await play.pass(replay.ticks);
      if (replay.difference) {
        const { tick, recorded, found } = replay.difference;
        const changed = run.rerun!.changedWorlds.map(quoted);
        const hint =
          changed.length > 0 ? `. Changed or missing since then: ${listed(changed)}` : '';
        throw new Refusal(
          `${path}: tick ${tick} is the first that differs: its hash begins ${found}, and was ${recorded}${hint}`,
        );
      }
      reachedTick(context, run, replay.ticks);
      const data = { path, ticks: replay.ticks, hash: run.simulation.hash() };
      return { text: `replayed ${counted(data.ticks, 'tick')}, all the same: ${data.hash}`, data };
    },
  }),
];
