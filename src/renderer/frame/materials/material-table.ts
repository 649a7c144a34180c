import { linearColor, tinted } from '../../../shared/document/color';
import { DEFAULT_MATERIAL, type Material } from '../../../shared/document/schema';
import type { Scene } from '../../../shared/protocol/messages';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { Table } from '../../gpu/table';
import type { Kit, Named } from '../kit';

function packable({ color, emission, ...rest }: Material): object {
  return { ...rest, color: linearColor(color), emission: tinted(color, emission) };
}

/** A scene's materials on the GPU. */
export class MaterialTable {
  /** By name, from 1; 0 is the default. It is replaced only when the names change. */
  numbers: ReadonlyMap<string | undefined, number> = new Map();
  private readonly table: Table;

  constructor(private readonly kit: Kit) {
    this.table = new Table(kit.device, 'materials');
  }

  /** Gives the bytes that it uploaded. */
  set(materials: Scene['materials']): number {
    const known = this.numbers;
    if (
      known.size !== materials.length ||
      materials.some(({ name }, i) => known.get(name) !== i + 1)
    )
      this.numbers = new Map(materials.map(({ name }, i) => [name, i + 1]));
    return this.table.write(
      this.kit.structs.pack('Material', [DEFAULT_MATERIAL, ...materials].map(packable)),
    );
  }

  importToGraph(graph: GPUCommandGraph): Named {
    return { materials: graph.importBuffer(this.table.buffer) };
  }

  destroy(): void {
    this.table.destroy();
  }
}
