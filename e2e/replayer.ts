/** Is bundled for a page, to run the simulation in the browser's own engine. */
import { readRecording } from '../src/shared/sim/recording/format';
import { Replay } from '../src/shared/sim/recording/replay';

/** @param shares The ticks of one frame after another, over and over. */
export async function replay(text, shares) {
  const run = await Replay.open(readRecording('the recording', text));
  for (let frame = 0; !run.isOver; frame++) {
    for (let left = shares[frame % shares.length]; left > 0; left--) await run.step();
    run.simulation.snapshot();
    await new Promise(requestAnimationFrame);
  }
  return { tick: run.simulation.tick, hash: run.simulation.hash(), difference: run.difference };
}
