/** Runs the features' passes that know no pixels, with no picture: to bring the light to rest, or to ask about it. */
import type { ProbeInquiry, ProbeReport } from '../../shared/protocol/indirect';
import { Refusal } from '../../shared/refusal';
import { Turns } from '../../shared/turns';
import { checked } from '../gpu/device';
import { GPUCommandGraph } from '../gpu/graph/command-graph';
import { GraphPool } from '../gpu/graph/pool';
import type { Occasion, Situation, WorldStage } from './feature';
import { Indirect } from './indirect/indirect';
import type { Kit } from './kit';
import type { Meters } from './measure/meter';
import type { Passes } from './passes';

export class WorldWork {
  /** Its own, since a window's frames may come between its graphs. */
  private readonly pool: GraphPool;
  private readonly turns = new Turns();

  constructor(
    private readonly kit: Kit,
    private readonly passes: Passes,
    private readonly meters: Meters,
  ) {
    this.pool = new GraphPool(kit.device);
  }

  /** Gives whether anything has changed. */
  settle(situation: Situation, isExact: boolean): Promise<boolean> {
    const { features } = this.passes;
    const drawWorld = (): Promise<void> => this.draw({ ...situation, effort: 'all' });
    return this.inTurn(() => {
      features.follow(situation);
      return features.settle({ situation, isExact, drawWorld });
    });
  }

  inspect(situation: Situation, inquiry: ProbeInquiry): Promise<ProbeReport> {
    const { features } = this.passes;
    return this.inTurn(async () => {
      const { reason, details } = features.factsOf('indirect', situation);
      const indirect = features.get('indirect');
      let report: ProbeReport | undefined;
      if (indirect instanceof Indirect)
        await this.draw({ ...situation, effort: 'none' }, (stage) =>
          indirect.inspect(stage, inquiry, (made) => (report = made)),
        );
      if (report) return report;
      throw new Refusal(`there is no bounced light, because ${reason ?? String(details.fault)}`);
    });
  }

  destroy(): void {
    this.pool.destroy();
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.turns.take(work, () => this.pool.destroy());
  }

  private async draw(occasion: Occasion, addMore?: (stage: WorldStage) => void): Promise<void> {
    const { device } = this.kit;
    const pending = await checked(device, () => {
      const [graph, meter] = [new GPUCommandGraph(device, this.pool), this.meters.begin(false)];
      const stage = this.passes.declareWorld(graph, meter, occasion);
      addMore?.(stage);
      meter.addToGraph(graph);
      const encoder = device.createCommandEncoder();
      const [, readings] = meter.encode(graph, encoder);
      device.queue.submit([encoder.finish()]);
      return readings;
    });
    await pending.arrived();
    pending.finish();
  }
}
