/** One view's shadows: it aims the chosen lights' maps, and draws those that would differ. */
import type { Box } from '../../../shared/geometry/box';
import { onAxis } from '../../../shared/geometry/pose';
import type { ShadowFacts } from '../../../shared/protocol/shadows';
import type { FeatureStage, Means, Moment, Running, Situation } from '../feature';
import type { Named } from '../kit';
import { Beat, tierOfCascade } from '../views/rates';
import { Cascades } from './cascades';
import { addCasters, type Drawing, shapeOf } from './casters';
import { chosenOf } from './chosen-lights';
import { DrawnMaps } from './drawn-maps';
import { factsOf } from './facts';
import { LampMaps } from './lamp-maps';
import { labelsOf, type Place } from './map';
import { patchOver } from './patch';
import { presetOf } from './presets';
import { addShares } from './shares';
import { type Shadowed, shadowsUniform } from './uniform';

/** Boxes. A clock that stands still must not let them pile up. */
const MOST_DEFERRED = 256;

export class RunningShadows implements Running {
  private maps: DrawnMaps;
  private readonly sampler: GPUSampler;
  private shadowed: readonly Shadowed[] = [];
  private undrawn: readonly Drawing[] = [];
  /** Of the drawings that the graph has passes for. Another object asks for another graph. */
  private declared = { shapes: '' };
  /** Their counts, as this view last saw them. */
  private disturbances = 0;
  private faults = 0;

  /** Where the casters of the far cascade have changed since its last beat. */
  private deferred: readonly Box[] = [];
  private lastFar: Place['map'] | undefined;
  private readonly beat = new Beat();

  /** Of the last picture that was no draft. Drafts keep its cascades, so that a gesture starts and ends with no redrawing. */
  private height = 0;

  constructor(private readonly means: Means) {
    const { device } = means.kit;
    this.maps = DrawnMaps.take(device, means.content, undefined);
    this.sampler = device.createSampler({
      compare: 'greater-equal',
      magFilter: 'linear',
      minFilter: 'linear',
    });
  }

  get bytes(): number {
    return this.maps.bytes;
  }

  get isTracing(): boolean {
    return this.deferred.length > 0 || this.faults !== this.maps.faults;
  }

  /** The last of the first light's cascades, if it has several, and where it starts in metres. */
  get far(): (Place & { readonly start: number }) | undefined {
    const [before, last] = this.shadowed.at(0)?.places.slice(-2) ?? [];
    return last && before?.end !== undefined ? { ...last, start: before.end } : undefined;
  }

  prepare(moment: Moment): unknown[] {
    const { addsSample, viewpoint, quality } = moment;
    if (!addsSample) return [];
    this.share(moment);
    this.shadowed = this.aim(moment, viewpoint.eyes === 'renewed');
    const { layers, drawn } = this.maps;
    const edited = this.catchUp(moment);
    if (!edited) layers.forget();
    const places = this.shadowed.flatMap((each) => each.places.filter((at) => at !== undefined));
    const wanted = [...new Set(places.map(({ layer }) => layer))];
    const { side } = presetOf(quality, this.means.scale);
    const empty = layers.hold(wanted, side, drawn.lights !== this.maps.drawn.lights);
    const [{ far }, owed] = [this, [...this.deferred, ...(edited ?? [])]];
    const waits = this.farWaits(moment) && owed.length < MOST_DEFERRED;
    this.deferred = [];
    this.undrawn = places.flatMap(({ layer, map }): Drawing[] => {
      if (empty.includes(layer)) return [{ layer, map }];
      // A map that was the far one a frame ago may be owed them too.
      const patch = patchOver(map, map === far?.map || map === this.lastFar ? owed : edited!);
      if (patch && waits && map === far?.map) this.deferred = owed;
      return patch ? [{ layer, map, patch }] : [];
    });
    this.lastFar = far?.map;
    // While things move, one graph draws the same maps in every frame, or skips them if another view has.
    const { count } = moment.content.disturbances;
    const wasSpared =
      this.undrawn.length === 0 && this.maps.isShared && count !== this.disturbances;
    [this.disturbances, this.faults] = [count, this.maps.faults];
    const shapes = this.shapesOfUndrawn();
    if (!wasSpared && shapes !== this.declared.shapes) this.declared = { shapes };
    return [layers.texture, this.declared];
  }

  sample(stage: FeatureStage): Named {
    const [{ kit, scale }, { graph, now }, { layers }] = [this.means, stage, this.maps];
    this.declared.shapes = this.shapesOfUndrawn();
    const texture = graph.importTexture(layers.texture!);
    const labels = labelsOf(this.shadowed);
    for (const [i, drawing] of this.undrawn.entries()) {
      const depth = { texture, layer: layers.placeOf(drawing.layer) };
      graph.unless(
        () =>
          this.undrawn.length === 0 ||
          (this.deferred.length > 0 && this.undrawn[i].map === this.lastFar),
        () => addCasters(this.means, stage, () => this.undrawn[i], labels.get(drawing.map)!, depth),
      );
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
    this.share(situation);
    return factsOf(situation.content.look, this.aim(situation, false));
  }

  invalidate(): void {
    this.maps.layers.forget();
    this.maps.faults++;
  }

  destroy(): void {
    this.maps.giveBack();
  }

  private share({ content, quality }: Situation): void {
    const { sources } = content.look.lighting;
    const hasSun = chosenOf(sources).shadowed.some((index) => sources[index].type === 'sun');
    const key = hasSun ? undefined : `${quality} ${presetOf(quality, this.means.scale).side}`;
    if (key === this.maps.key) return;
    this.maps.giveBack();
    this.maps = DrawnMaps.take(this.means.kit.device, content, key);
  }

  private shapesOfUndrawn(): string {
    if (this.undrawn.length === 0) return '';
    const labels = labelsOf(this.shadowed);
    const { layers } = this.maps;
    return this.undrawn
      .map((each) => [labels.get(each.map), layers.placeOf(each.layer), ...shapeOf(each)])
      .join();
  }

  private farWaits({ ratedAt }: Moment): boolean {
    if (!this.far || ratedAt === undefined) return false;
    const tier = tierOfCascade(this.far.start);
    const isDue = this.beat.isDue(tier, ratedAt);
    this.beat.note(tier, ratedAt);
    return !isDue;
  }

  private aim({ content, state, quality, isDraft }: Situation, renews: boolean): Shadowed[] {
    const height = (this.height = (isDraft && this.height) || state.height);
    const pose = onAxis(state.pose, state.width / state.height);
    const sight = { pose, width: (state.width * height) / state.height, height };
    const [{ lighting, scene }, earlier] = [content.look, this.maps.aimers];
    const preset = presetOf(quality, this.means.scale);
    this.maps.aimers = new Map();
    return chosenOf(lighting.sources).shadowed.map((index, slot) => {
      const light = lighting.sources[index];
      const { position, range, direction, edge } = lighting.lights[index];
      const size = light.type === 'sun' ? light.size : light.radius;
      const key = [slot, quality, position, range, direction, edge, size].join();
      const aimer =
        earlier.get(key) ??
        (light.type === 'sun'
          ? new Cascades(direction, size, preset)
          : new LampMaps({ position, range, direction, edge, radius: size }, preset.side));
      this.maps.aimers.set(key, aimer);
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
    const [earlier, lights] = [this.maps.drawn, [...this.maps.aimers.keys()].join()];
    this.maps.drawn = { lights, shown, disturbances: disturbances.count };
    if (shown !== earlier.shown || shownTexture?.pass.startsWith('shadow/')) return undefined;
    return disturbances.since(earlier.disturbances);
  }
}
