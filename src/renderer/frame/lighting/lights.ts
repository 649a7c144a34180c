/** Selects the lamps by view and by cluster. `shaders/lighting/clusters.wgsl` has the layout. */
import { shadedLights } from '../../../shared/light/shaded';
import type { BufferHandle } from '../../gpu/graph/handles';
import { Table } from '../../gpu/table';
import { LAMP_SLICES, LANES } from '../constants';
import type { Feature, FeatureStage, Moment, Running, Situation } from '../feature';
import type { Kit, Named } from '../kit';
import { clusteringOf, type Lamps, lampsOf, WORD_BITS } from './clusters';
import type { Lighting } from './lighting';

/** The shaders' `LampTally`. */
type Tally = Readonly<Record<'inView' | 'inTiles', number>>;

class Lights implements Running {
  private lighting: Lighting | undefined;
  private lamps!: Lamps;
  /** Only while there are lamps. */
  private order: Table | undefined;

  constructor(private readonly kit: Kit) {}

  get bytes(): number {
    return this.order?.buffer.size ?? 0;
  }

  prepare({ content }: Moment): readonly unknown[] {
    const { lighting } = content.look;
    if (lighting === this.lighting) return [];
    this.lighting = lighting;
    this.lamps = lampsOf(lighting.lights);
    if (this.lamps.order.length === 0) this.destroy();
    else (this.order ??= new Table(this.kit.device, 'lamp order')).write(this.lamps.order);
    return [];
  }

  sample(stage: FeatureStage): Named {
    const [{ kit, order }, { graph, now }] = [this, stage];
    const clustering = kit.uniform(graph, 'Clustering', () => clusteringOf(this.lamps, now()));
    if (!order) return { clustering };
    const own = { clustering, lampOrder: graph.importBuffer(order.buffer), HAS_LAMPS: 1 };
    if (now().state.cull === 'off') return own;
    return { ...own, lampMasks: this.addMasks({ ...stage, named: { ...stage.named, ...own } }) };
  }

  details({ content }: Situation): Record<string, unknown> {
    const { lighting, scene } = content.look;
    const count = (type: string): number =>
      lighting.sources.filter((light) => light.type === type && !('screen' in light)).length;
    const hidden = scene.lights.filter((light) => light.hidden).length;
    const { leftOut } = shadedLights(scene);
    return { suns: count('sun'), points: count('point'), spots: count('spot'), hidden, leftOut };
  }

  destroy(): void {
    this.order?.destroy();
    this.order = undefined;
  }

  private addMasks({ graph, meter, named, now }: FeatureStage): BufferHandle {
    const { kit } = this;
    const { STORAGE, COPY_SRC } = GPUBufferUsage;
    const { lamps, tiles, blocks, stride } = clusteringOf(this.lamps, now());
    const [rows, words] = [LAMP_SLICES + tiles[0] * tiles[1], blocks * WORD_BITS];
    const lampMasks = graph.createBuffer('lamp masks', 4 * rows * stride, STORAGE);
    const lampTally = graph.upload('lamp tally', kit.structs.pack('LampTally'), STORAGE | COPY_SRC);
    const bound = {
      ...named,
      lampTally,
      lampsInView: graph.createBuffer('lamps in view', 4 * words, STORAGE),
      lampMasksOut: lampMasks,
    };
    kit.compute(graph, 'view/lights/select', 'lighting/select.wgsl', [
      { named: bound, workgroups: [Math.ceil(words / LANES)] },
    ]);
    kit.compute(graph, 'view/lights/bin', 'lighting/bin.wgsl', [
      { named: bound, workgroups: [rows, blocks] },
    ]);
    meter.read(lampTally, {
      counts: (bytes) => {
        const { inView, inTiles } = kit.structs.unpack<Tally>('LampTally', bytes);
        return {
          'view/lights/select': { 'lamps.tested': lamps, 'lamps.outside': lamps - inView },
          'view/lights/bin': { tiles: tiles[0] * tiles[1], 'lamps.binned': inTiles },
        };
      },
    });
    return lampMasks;
  }
}

export const lights: Feature = {
  name: 'lights',
  gives: ['clustering', 'lampOrder', 'lampMasks'],
  start: ({ kit }) => new Lights(kit),
};
