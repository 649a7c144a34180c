/** The passes of a frame that belong to no view: shader panes, the light of screens, and placing a layout's panes. */
import type { FrameReading } from '../../../shared/protocol/measures';
import { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { GraphPool } from '../../gpu/graph/pool';
import { Meters } from '../measure/meter';
import { submit } from '../measure/submission';

export class SideWork {
  isTimed = false;
  /** Gets each batch's reading. */
  onSubmitted: (reading: Promise<FrameReading>) => void = () => undefined;

  private readonly pool: GraphPool;
  private readonly meters: Meters;
  private open: { graph: GPUCommandGraph; start: number } | undefined;

  constructor(private readonly device: GPUDevice) {
    this.pool = new GraphPool(device);
    this.meters = new Meters(device);
  }

  /** Passes gather here until they are flushed. */
  get graph(): GPUCommandGraph {
    this.open ??= { graph: new GPUCommandGraph(this.device, this.pool), start: performance.now() };
    return this.open.graph;
  }

  /** Before anything else is submitted that reads their results, or replaces a texture of theirs. */
  flush(): void {
    const { open } = this;
    if (!open) return;
    this.open = undefined;
    const meter = this.meters.begin(this.isTimed);
    meter.addToGraph(open.graph, 'views/readings');
    this.onSubmitted(submit(open.graph, meter, open.start, () => ({ shaded: false, bytes: {} })));
  }

  /** It stays usable. */
  destroy(): void {
    this.pool.destroy();
    this.meters.destroy();
  }
}
