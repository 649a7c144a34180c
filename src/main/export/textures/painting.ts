/** Has the GPU evaluate the materials of one atlas. */
import type { Vector } from '../../../shared/geometry/vector';
import { type Plane, PLANES } from '../../../shared/protocol/texels';
import type { Atlas, Run } from './atlas';
import { texelsOf } from './batches';
import { meanColorOf, talliesOf } from './bytes';
import type { Painter, Wear } from './painter';
import type { Planes } from './surface-maps';

/** Few enough that a slow GPU is not taken to have hung. */
const BATCH = 2 ** 16;

/** Batches. The host describes the next while the GPU paints one. */
const IN_FLIGHT = 3;

/** Of the texels by which a material's mean colour is measured. */
const SAMPLE = 1024;

/** What sets a placement's materials apart from another's. */
export type Copy = Pick<Wear, 'id' | 'color'>;

export class Painting {
  /** @param wearOf From a material's index in the palette. */
  constructor(
    private readonly painter: Painter,
    readonly atlas: Atlas,
    private readonly wearOf: (material: number, copy: Copy) => Wear,
  ) {}

  async planes<Name extends Plane>(
    copy: Copy,
    names: readonly Name[],
  ): Promise<Pick<Planes, Name>> {
    const { atlas, painter } = this;
    const planes = names.map(() => new Uint32Array(atlas.coverage.texels.length));
    const paint = async (material: number, start: number, count: number): Promise<void> => {
      const words = await painter.paint(
        this.wearOf(material, copy),
        texelsOf(atlas, start, start + count),
      );
      names.forEach((name, i) => {
        const from = count * PLANES.indexOf(name);
        planes[i].set(words.subarray(from, from + count), start);
      });
    };
    const batches = [...atlas.runs].flatMap(([material, [first, end]]) =>
      Array.from({ length: Math.ceil((end - first) / BATCH) }, (_, i) => {
        const start = first + i * BATCH;
        return [material, start, Math.min(BATCH, end - start)] as const;
      }),
    );
    const waiting = batches.values();
    await Promise.all(
      Array.from({ length: IN_FLIGHT }, async () => {
        for (const batch of waiting) await paint(...batch);
      }),
    );
    return Object.fromEntries(names.map((name, i) => [name, planes[i]])) as Pick<Planes, Name>;
  }

  /** Linear. It is taken at the same texels for every copy. */
  async meanColor(material: number, [start, end]: Run, copy: Copy): Promise<Vector> {
    // An odd stride does not keep to one column of a chart.
    const texels = texelsOf(this.atlas, start, end, Math.ceil((end - start) / SAMPLE) | 1);
    const words = await this.painter.paint(this.wearOf(material, copy), texels);
    return meanColorOf(talliesOf(words.subarray(0, texels.texels.length / 2)));
  }
}
