import { MATERIAL_LIMITS } from '../../shared/limits';
import type { MapOfMaterial } from '../../shared/materials/maps';
import type { MaterialApi } from '../../shared/protocol/materials';
import { messageOf } from '../../shared/refusal';
import type { MaterialFile, MaterialFiles } from '../assets/material-files';

/** How many are decoded at once. */
const AHEAD = 4;

const TOO_MANY = `a world's materials, or its screens, may use at most ${MATERIAL_LIMITS.images} images`;
const TOO_LARGE = `a world's images may take at most ${MATERIAL_LIMITS.imageBytes / 2 ** 20} MB on the GPU`;

/** Sends each version of an image to one device, once. */
export class ImageFeed {
  /** By id: what the device holds. */
  sent = new Map<string, MaterialFile>();
  /** By id: why it does not hold one. Each names the file. */
  faults = new Map<string, string>();

  constructor(private readonly device: Pick<MaterialApi, 'addMaterialImage'>) {}

  async send(maps: readonly Omit<MapOfMaterial, 'key'>[], files: MaterialFiles): Promise<void> {
    const wanted = [...new Map(maps.map((map) => [map.id, map])).values()];
    const allowed = wanted.slice(0, MATERIAL_LIMITS.images);
    const [sent, faults] = [new Map<string, MaterialFile>(), new Map<string, string>()];
    let bytes = 0;
    for (const [i, { id, file: name, use }] of allowed.entries()) {
      const file = files.named('texture', name);
      try {
        if (bytes <= MATERIAL_LIMITS.imageBytes) {
          for (const next of allowed.slice(i, i + AHEAD))
            files
              .named('texture', next.file)
              .texels(next.use)
              .catch(() => undefined);
          bytes += (await file.texels(use)).levels.reduce((sum, { length }) => sum + length, 0);
        }
        if (bytes > MATERIAL_LIMITS.imageBytes) throw new Error(`${file.subject}: ${TOO_LARGE}`);
        if (this.sent.get(id) !== file) await this.add(file, id, use);
        sent.set(id, file);
      } catch (error) {
        faults.set(id, messageOf(error));
      }
    }
    for (const { id } of wanted.slice(allowed.length)) faults.set(id, TOO_MANY);
    [this.sent, this.faults] = [sent, faults];
  }

  private async add(file: MaterialFile, id: string, use: MapOfMaterial['use']): Promise<void> {
    const { width, height, levels, mean } = await file.texels(use);
    await this.device
      .addMaterialImage({ id, use, width, height, levels, mean })
      .catch((error: unknown) => {
        throw new Error(`${file.subject}: ${messageOf(error)}`);
      });
  }
}
