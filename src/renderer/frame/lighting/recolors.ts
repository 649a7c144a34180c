import { linearColor } from '../../../shared/document/color';
import { ORIGIN } from '../../../shared/geometry/vector';
import type { PlacementChanges } from '../../../shared/protocol/messages';
import { GPU_SCENE_INVALID_REFERENCE as NONE } from '../../gpu/scene';
import { Table } from '../../gpu/table';
import type { Kit } from '../kit';

/** The colours of the placements that have their own. They go by id, so no change of slots disturbs them. */
export class Recolors {
  /** Counts up, for the frame's reading. */
  uploadedBytes = 0;
  readonly table: Table;
  private colors = new Map<number, string>();

  constructor(private readonly kit: Kit) {
    this.table = new Table(kit.device, 'recolors');
    this.write();
  }

  colorOf(id: number): string | undefined {
    return this.colors.get(id);
  }

  change({ set, removed }: PlacementChanges): void {
    const given = new Map(set.colors);
    if (removed === 'others') {
      this.colors = given;
      return this.write();
    }
    const changed = [...removed, ...set.ids].filter((id) => given.get(id) !== this.colors.get(id));
    for (const id of changed) {
      if (given.has(id)) this.colors.set(id, given.get(id)!);
      else this.colors.delete(id);
    }
    if (changed.length > 0) this.write();
  }

  destroy(): void {
    this.table.destroy();
  }

  private write(): void {
    const { structs } = this.kit;
    const rows = [...this.colors]
      .sort(([a], [b]) => a - b)
      .map(([id, color]) => ({ id, color: linearColor(color) }));
    this.table.fit(rows.length * structs.sizeOf('Recolor'));
    while (rows.length * structs.sizeOf('Recolor') < this.table.buffer.size)
      rows.push({ id: NONE, color: ORIGIN });
    this.uploadedBytes += this.table.write(structs.pack('Recolor', rows));
  }
}
