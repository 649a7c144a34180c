import type { Content } from '../content';
import type { Cascades } from './cascades';
import type { LampMaps } from './lamp-maps';
import { Layers } from './layers';

const shared = new WeakMap<Content, Map<string, DrawnMaps>>();

/**
 * Shadow maps, and what they were last drawn for. No camera changes a lamp's, so where no sun casts shadows, the
 * views of a world share them: the first to find a map out of date draws it for all.
 */
export class DrawnMaps {
  readonly layers: Layers;
  /** By all of a light that its maps follow from. */
  aimers = new Map<string, Cascades | LampMaps>();
  /** When the layers were last brought up to date: the aimers' keys, what was shown, and the count of disturbances. */
  drawn = { lights: '', shown: '', disturbances: 0 };
  /** How often what was drawn has been found wrong. Every view that has read it must then begin again. */
  faults = 0;

  private users = 0;

  private constructor(
    device: GPUDevice,
    private readonly content: Content,
    readonly key: string | undefined,
  ) {
    this.layers = new Layers(device);
  }

  /** @param key Those who give the same one share them. */
  static take(device: GPUDevice, content: Content, key: string | undefined): DrawnMaps {
    const known = shared.get(content) ?? new Map<string, DrawnMaps>();
    const maps = (key && known.get(key)) || new DrawnMaps(device, content, key);
    if (key) shared.set(content, known.set(key, maps));
    maps.users++;
    return maps;
  }

  get isShared(): boolean {
    return this.users > 1;
  }

  /** One user's part. */
  get bytes(): number {
    return Math.round(this.layers.bytes / this.users);
  }

  giveBack(): void {
    if (--this.users > 0) return;
    this.layers.destroy();
    if (this.key) shared.get(this.content)!.delete(this.key);
  }
}
