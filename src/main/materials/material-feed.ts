/** Gives a device the images and shaders of a world's materials, and says what is wrong with them. */
import type { Material } from '../../shared/document/schema';
import { MATERIAL_LIMITS } from '../../shared/limits';
import { mapsOf } from '../../shared/materials/maps';
import {
  type MaterialApi,
  type ShaderStanding,
  type Slider,
  VIEW_PROGRAM,
} from '../../shared/protocol/materials';
import type { Problem } from '../../shared/protocol/status';
import { listed, quoted, suggestion } from '../../shared/wording';
import type { MaterialFiles } from '../assets/material-files';
import type { OpenWorld } from '../open-world';
import { BUILT_IN, type Sources } from '../shaders/sources';
import { ImageFeed } from './image-feed';
import { ShaderFeed } from './shader-feed';

/** For checking files with no device. */
export const NO_DEVICE: MaterialApi = {
  addMaterialImage: () => Promise.resolve(),
  addMaterialShader: () => Promise.resolve([]),
  keepMaterialFiles: () => undefined,
};

const DARK = 'its emission image gives no light until "emission" says how many nits white is';

export function strayValues(shader: Material['shader'], sliders: readonly Slider[]): string[] {
  const names = sliders.map(({ name }) => name);
  return Object.entries(shader?.sliders ?? {}).flatMap(([name, value]) => {
    const slider = sliders[names.indexOf(name)] as Slider | undefined;
    if (!slider)
      return `${shader!.file} has no slider ${quoted(name)}. ${suggestion(name, names)}`.trim();
    const { min, max } = slider;
    return value < min || value > max ? `slider ${quoted(name)} stays within ${min} to ${max}` : [];
  });
}

export class MaterialFeed {
  /** Files that are not in use as they are written. Each message names the materials too. */
  faults: readonly string[] = [];
  /** Values that have no effect as they are written. */
  notes: readonly string[] = [];
  readonly shaders: ShaderFeed;
  private images: ImageFeed;

  /** @param program The one that the device's `MaterialLibrary` was made for. */
  constructor(
    private readonly device: MaterialApi,
    program: string = VIEW_PROGRAM,
  ) {
    this.images = new ImageFeed(device);
    this.shaders = new ShaderFeed({
      most: MATERIAL_LIMITS.shaders,
      users: "a world's materials",
      pardon: 'world.materials.reload',
      async splice(file, sources) {
        const { OF_MATERIALS, splice } = await import('./splice');
        return splice(OF_MATERIALS, file, program, sources);
      },
      add: (shader) => device.addMaterialShader(shader),
    });
  }

  /** None stops a picture: a material does without what is broken. */
  get problems(): Problem[] {
    return [...this.faults, ...this.notes].map((message) => ({ severity: 'warning', message }));
  }

  get standings(): ShaderStanding[] {
    return this.shaders.standings;
  }

  /** The device holds nothing any longer. */
  restart(wasLost: boolean): void {
    this.images = new ImageFeed(this.device);
    this.shaders.restart(wasLost);
  }

  /** Sends what the device lacks. One call must end before the next begins. */
  async send(
    { path, document }: Pick<OpenWorld, 'path' | 'document'>,
    files: MaterialFiles,
    sources: Sources = BUILT_IN,
  ): Promise<void> {
    const { images, shaders } = this;
    const materials = Object.entries(document.materials ?? {});
    const maps = materials.flatMap(([, { texture }]) => mapsOf(texture));
    const names = materials.flatMap(([, { shader }]) => shader?.file || []);
    await Promise.all([images.send(maps, files), shaders.send(names, files, sources)]);
    await Promise.resolve(this.device.keepMaterialFiles([...images.sent.keys()], shaders.working));

    const about = (messagesOf: (material: Material) => (string | undefined)[]): string[] => {
      const users = new Map<string, Set<string>>();
      for (const [name, material] of materials)
        for (const message of messagesOf(material))
          if (message) users.set(message, (users.get(message) ?? new Set<string>()).add(name));
      return [...users].map(
        ([message, all]) => `${path}: material ${listed([...all].map(quoted))}: ${message}`,
      );
    };
    const outcomeOf = ({ shader }: Material): ReturnType<typeof shaders.outcomes.get> =>
      shaders.outcomes.get(shader?.file ?? '');
    this.faults = about((material) => [
      ...mapsOf(material.texture).map(({ id }) => images.faults.get(id)),
      outcomeOf(material)?.fault,
    ]);
    this.notes = about((material) => {
      const { sliders, fault } = outcomeOf(material) ?? {};
      const isDark = material.texture?.emission && material.emission === 0;
      return [
        ...(sliders && !fault ? strayValues(material.shader, sliders) : []),
        isDark ? DARK : undefined,
      ];
    });
  }
}
