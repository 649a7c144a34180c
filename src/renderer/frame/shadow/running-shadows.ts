/** One view's shadows: it aims the chosen lights' maps, and draws those that would differ. */
import type { ShadowFacts } from '../../../shared/protocol/shadows';
import type { FeatureStage, Means, Moment, Running, Situation } from '../feature';
import type { Named } from '../kit';
import { Cascades } from './cascades';
import { addCasters } from './casters';
import { chosenOf } from './chosen-lights';
import { factsOf } from './facts';
import { LampMaps } from './lamp-maps';
import { Layers } from './layers';
import { labelsOf, type Layer, mayShow } from './map';
import { presetOf } from './presets';
import { addShares } from './shares';
import { type Shadowed, shadowsUniform } from './uniform';

export class RunningShadows implements Running {
  private readonly layers: Layers;
  private readonly sampler: GPUSampler;
  /** By all of a light that its maps follow from. */
  private aimers = new Map<string, Cascades | LampMaps>();
  private shadowed: readonly Shadowed[] = [];
  private undrawn: readonly Layer[] = [];
  /** When the layers were last brought up to date: the aimers' keys, what was shown, and the count of disturbances. */
  private drawn = { lights: '', shown: '', disturbances: 0 };

  constructor(private readonly means: Means) {
    const { device } = means.kit;
    this.layers = new Layers(device);
    this.sampler = device.createSampler({
      compare: 'greater-equal',
      magFilter: 'linear',
      minFilter: 'linear',
    });
  }

  get bytes(): number {
    return this.layers.bytes;
  }

  prepare(moment: Moment): unknown[] {
    const { addsSample, viewpoint, quality } = moment;
    if (!addsSample) return [];
    this.shadowed = this.aim(moment, viewpoint.eyes === 'renewed');
    const { lights } = this.drawn;
    this.forgetOutdated(moment);
    const wanted = this.shadowed.flatMap(({ places }) => places.flatMap((at) => at?.layer ?? []));
    const { side } = presetOf(quality, this.means.scale);
    this.undrawn = this.layers.hold([...new Set(wanted)], side, lights !== this.drawn.lights);
    // A graph that draws a map is never encoded again, since that map is then drawn.
    return [this.layers.texture, this.undrawn.length > 0 && this.undrawn];
  }

  sample(stage: FeatureStage): Named {
    const [{ kit, cull, scale }, { graph, now }, { layers }] = [this.means, stage, this];
    const texture = graph.importTexture(layers.texture!);
    const labels = labelsOf(this.shadowed);
    for (const layer of this.undrawn)
      addCasters(cull, stage, layer, { texture, layer: layers.placeOf(layer) }, labels);
    const shadow = graph.upload('Shadows', {
      byteLength: kit.structs.sizeOf('Shadows'),
      bytes: () => shadowsUniform(kit.structs, this.shadowed, layers, now().state.pose.position),
    });
    const maps = { shadow, shadowMap: texture, shadowSampler: this.sampler };
    const named = { ...stage.named, ...maps };
    return { ...maps, ...addShares(kit, { ...stage, named }, presetOf(now().quality, scale)) };
  }

  details(situation: Situation): ShadowFacts {
    return factsOf(situation.content.look, this.aim(situation, false));
  }

  invalidate(): void {
    this.layers.forget();
  }

  destroy(): void {
    this.layers.destroy();
  }

  private aim({ content, state, quality }: Situation, renews: boolean): Shadowed[] {
    const [{ lighting, scene }, earlier] = [content.look, this.aimers];
    const preset = presetOf(quality, this.means.scale);
    this.aimers = new Map();
    return chosenOf(lighting.sources).shadowed.map((index, slot) => {
      const [light, { position, range, direction, edge }] = [
        lighting.sources[index],
        lighting.lights[index],
      ];
      const size = light.type === 'sun' ? light.size : light.radius;
      const key = [slot, quality, position, range, direction, edge, size].join();
      const aimer =
        earlier.get(key) ??
        (light.type === 'sun'
          ? new Cascades(direction, size, preset)
          : new LampMaps({ position, range, direction, edge, radius: size }, preset.side));
      this.aimers.set(key, aimer);
      return {
        index,
        ...aimer.aim(state, content.extent.box!, scene.render.shadows.distance, renews),
      };
    });
  }

  private forgetOutdated({ content: { disturbances }, state }: Moment): void {
    const { detail, hiddenGroups, isolated, section, switches, shownTexture } = state;
    const shown = JSON.stringify([detail, hiddenGroups, isolated, section, switches.glass]);
    const boxes = disturbances.since(this.drawn.disturbances);
    if (!boxes || shown !== this.drawn.shown || shownTexture?.pass.startsWith('shadow/'))
      this.layers.forget();
    else
      this.layers.forget(({ maps }) => maps.some((map) => boxes.some((box) => mayShow(map, box))));
    const lights = [...this.aimers.keys()].join();
    this.drawn = { lights, shown, disturbances: disturbances.count };
  }
}
