/** One view's shadows: it aims the chosen lights' maps, and draws those that would differ. */
import type { Box } from '../../../shared/geometry/box';
import type { ShadowFacts } from '../../../shared/protocol/shadows';
import type { FeatureStage, Means, Moment, Running, Situation } from '../feature';
import type { Named } from '../kit';
import { Cascades } from './cascades';
import { addCasters, type Drawing, shapeOf } from './casters';
import { chosenOf } from './chosen-lights';
import { factsOf } from './facts';
import { LampMaps } from './lamp-maps';
import { Layers } from './layers';
import { labelsOf } from './map';
import { patchOver } from './patch';
import { presetOf } from './presets';
import { addShares } from './shares';
import { type Shadowed, shadowsUniform } from './uniform';

export class RunningShadows implements Running {
  private readonly layers: Layers;
  private readonly sampler: GPUSampler;
  /** By all of a light that its maps follow from. */
  private aimers = new Map<string, Cascades | LampMaps>();
  private shadowed: readonly Shadowed[] = [];
  private undrawn: readonly Drawing[] = [];
  /** When the layers were last brought up to date: the aimers' keys, what was shown, and the count of disturbances. */
  private drawn = { lights: '', shown: '', disturbances: 0 };

  /** Of the last picture that was no draft. Drafts keep its cascades, so that a gesture starts and ends with no redrawing. */
  private height = 0;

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
    const edited = this.catchUp(moment);
    if (!edited) this.layers.forget();
    const places = this.shadowed.flatMap((each) => each.places.filter((at) => at !== undefined));
    const wanted = [...new Set(places.map(({ layer }) => layer))];
    const { side } = presetOf(quality, this.means.scale);
    const empty = this.layers.hold(wanted, side, lights !== this.drawn.lights);
    this.undrawn = places.flatMap(({ layer, map }): Drawing[] => {
      if (empty.includes(layer)) return [{ layer, map }];
      const patch = patchOver(map, edited!);
      return patch ? [{ layer, map, patch }] : [];
    });
    // While things move, one graph draws the same maps in every frame.
    const labels = labelsOf(this.shadowed);
    const shapes = this.undrawn.map((each) => [
      labels.get(each.map),
      this.layers.placeOf(each.layer),
      ...shapeOf(each),
    ]);
    return [this.layers.texture, shapes.join()];
  }

  sample(stage: FeatureStage): Named {
    const [{ kit, scale }, { graph, now }, { layers }] = [this.means, stage, this];
    const texture = graph.importTexture(layers.texture!);
    const labels = labelsOf(this.shadowed);
    for (const [i, drawing] of this.undrawn.entries()) {
      const depth = { texture, layer: layers.placeOf(drawing.layer) };
      addCasters(this.means, stage, () => this.undrawn[i], labels.get(drawing.map)!, depth);
    }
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

  private aim({ content, state, quality, isDraft }: Situation, renews: boolean): Shadowed[] {
    const height = (this.height = (isDraft && this.height) || state.height);
    const sight = { pose: state.pose, width: (state.width * height) / state.height, height };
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
        ...aimer.aim(sight, content.extent.box!, scene.render.shadows.distance, renews),
      };
    });
  }

  /** Gives where the casters have changed since the last time, or nothing if that could be anywhere. */
  private catchUp({ content: { disturbances }, state }: Moment): readonly Box[] | undefined {
    const { detail, hiddenGroups, isolated, section, switches, shownTexture } = state;
    const shown = JSON.stringify([detail, hiddenGroups, isolated, section, switches.glass]);
    const [earlier, lights] = [this.drawn, [...this.aimers.keys()].join()];
    this.drawn = { lights, shown, disturbances: disturbances.count };
    if (shown !== earlier.shown || shownTexture?.pass.startsWith('shadow/')) return undefined;
    return disturbances.since(earlier.disturbances);
  }
}
