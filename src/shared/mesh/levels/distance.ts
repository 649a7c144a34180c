/** How far one mesh strays from another, as `src/assembly/stray` samples it. */
import { moduleOf } from '../../wasm';
import type { Mesh } from '../chunk';
import { STRAY } from '../generated/stray';

type Triangles = Pick<Mesh, 'positions' | 'indices'>;

interface Exports {
  readonly memory: WebAssembly.Memory;
  reset(): void;
  allocate(bytes: number): number;
  setTarget(positions: number, indices: number, triangles: number): void;
  strayOf(
    positions: number,
    vertices: number,
    indices: number,
    triangles: number,
    isCoarser: boolean,
    least: number,
  ): number;
}

let known: Exports | undefined;

/**
 * In metres: the farthest that any point of `mesh` lies from `target`, which has some triangles.
 * @param isCoarser If so its vertices are the target's own, and it strays between them.
 * @param least What the answer is to be at least, which spares the search for anything less.
 */
export function strayOf(mesh: Triangles, target: Triangles, isCoarser: boolean, least = 0): number {
  const module = (known ??= new WebAssembly.Instance(moduleOf(STRAY))
    .exports as unknown as Exports);
  const copied = ({ buffer, byteOffset, byteLength }: ArrayBufferView): number => {
    const address = module.allocate(byteLength) >>> 0;
    new Uint8Array(module.memory.buffer).set(
      new Uint8Array(buffer, byteOffset, byteLength),
      address,
    );
    return address;
  };
  module.reset();
  module.setTarget(copied(target.positions), copied(target.indices), target.indices.length / 3);
  const { positions, indices } = mesh;
  const found = module.strayOf(
    copied(positions),
    positions.length / 3,
    copied(indices),
    indices.length / 3,
    isCoarser,
    least,
  );
  return Math.max(found, least);
}
