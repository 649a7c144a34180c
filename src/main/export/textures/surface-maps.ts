/** All of a material but its colour. Every copy of a solid shares it. */
import { ORIGIN, perAxis, scaled, type Vector } from '../../../shared/geometry/vector';
import type { Plane } from '../../../shared/protocol/texels';
import type { Atlas, Run } from './atlas';
import { brightened, meanColorOf, talliesOf } from './bytes';
import { imageOf } from './images';
import type { Coat, Image } from './skin';

/** A word for each of a coverage's texels. */
export type Planes = Record<Plane, Uint32Array>;

export type Undercoat = Omit<Coat, 'color'>;

/** Leaves the hues scaled to the material's own peak, so that a dim one keeps its steps beside a bright one. */
function glowOf({ hue, nits }: Planes, run: Run): { emission: Vector; varies: boolean } {
  const hues = hue.subarray(...run);
  const strengths = new Float32Array(nits.buffer).subarray(...run);
  let peak = 0;
  for (let i = 0; i < strengths.length; i++) peak = Math.max(peak, strengths[i]);
  if (peak === 0) return { emission: ORIGIN, varies: false };
  for (let i = 0; i < hues.length; i++) {
    const share = strengths[i] / peak;
    hues[i] = brightened(hues[i], share, share, share);
  }
  const tallies = talliesOf(hues);
  const varies = tallies.some(({ isEven }) => !isEven);
  return { emission: varies ? perAxis(() => peak) : scaled(meanColorOf(tallies), peak), varies };
}

function isFlat(normals: Uint32Array): boolean {
  const [x, y] = talliesOf(normals);
  return [x, y].every(({ isEven, mean }) => isEven && Math.abs(mean - 0.5) < 1 / 255);
}

/** By the same keys as the runs. */
export async function undercoatsOf(
  name: string,
  atlas: Atlas,
  runs: ReadonlyMap<number, Run>,
  planes: Planes,
): Promise<Map<number, Undercoat>> {
  const found = [...runs].map(([material, run]) => {
    const [, roughness, metallic, specular] = talliesOf(planes.finish.subarray(...run));
    const { emission, varies } = glowOf(planes, run);
    const finish = !roughness.isEven || !metallic.isEven;
    const normal = !isFlat(planes.normal.subarray(...run));
    return {
      material,
      needs: { finish, specular: !specular.isEven, normal, emission: varies },
      numbers: {
        roughness: finish ? 1 : roughness.mean,
        metallic: finish ? 1 : metallic.mean,
        specular: specular.isEven ? specular.mean : 1,
        emission,
      },
    };
  });
  type Kind = keyof (typeof found)[number]['needs'];
  const isNeeded = (kind: Kind): boolean => found.some(({ needs }) => needs[kind]);
  const images: Partial<Record<Kind, Image>> = {};
  if (isNeeded('finish') || isNeeded('specular')) {
    const channels = isNeeded('specular') ? 4 : 3;
    images.finish = await imageOf(`${name} roughness`, atlas, planes.finish, channels);
    images.specular = images.finish;
  }
  if (isNeeded('normal')) images.normal = await imageOf(`${name} normal`, atlas, planes.normal);
  if (isNeeded('emission')) images.emission = await imageOf(`${name} emission`, atlas, planes.hue);
  return new Map(
    found.map(({ material, needs, numbers }) => {
      const maps = Object.entries(images).filter(([kind]) => needs[kind as Kind]);
      return [material, { ...numbers, maps: Object.fromEntries(maps) }];
    }),
  );
}
