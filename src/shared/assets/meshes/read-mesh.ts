import { METRES_PER } from '../../document/units';
import { LIMITS } from '../../limits';
import { asDamage, Refusal } from '../../refusal';
import { MESH_FORMATS, type MeshConvention, type MeshFormat } from './formats';
import type { Triangles } from './triangles';

async function parse(bytes: Uint8Array, format: MeshFormat): Promise<Triangles> {
  if (format === 'glb')
    return (await import('./glb')).readGlb(bytes).catch((error) => Promise.reject(asDamage(error)));
  if (format === 'obj') return (await import('./obj')).readObj(bytes);
  return (await import('./stl')).readStl(bytes);
}

/** Without the vertices that no triangle uses, which would widen its bounds. */
function compacted({ positions, indices }: Triangles): Triangles {
  const numbers = new Int32Array(positions.length / 3).fill(-1);
  let count = 0;
  const renumbered = indices.map((vertex) =>
    numbers[vertex] < 0 ? (numbers[vertex] = count++) : numbers[vertex],
  );
  const used = new Float32Array(3 * count);
  for (let i = 0; i < positions.length; i++) {
    const number = numbers[Math.floor(i / 3)];
    if (number >= 0) used[3 * number + (i % 3)] = positions[i];
  }
  return { positions: used, indices: renumbered };
}

/** In metres, with +Y up. A refusal gives the cause, and leaves naming the file to the caller. */
export async function readMesh(
  bytes: Uint8Array,
  format: MeshFormat,
  {
    units = MESH_FORMATS[format].units,
    up = MESH_FORMATS[format].up,
  }: Partial<MeshConvention> = {},
): Promise<Triangles> {
  const { positions, indices } = compacted(await parse(bytes, format));
  if (indices.length === 0) throw new Refusal('it holds no triangles');
  const factor = METRES_PER[units];
  for (let i = 0; i < positions.length; i += 3) {
    const [y, z] = [positions[i + 1], positions[i + 2]];
    positions[i] *= factor;
    positions[i + 1] = factor * (up === 'z' ? z : y);
    positions[i + 2] = factor * (up === 'z' ? -y : z);
  }
  if (!positions.every((coordinate) => Math.abs(coordinate) <= LIMITS.metres))
    throw new Refusal(`a vertex is not a number, or lies beyond ${LIMITS.metres / 1000} km`);
  return { positions, indices };
}
