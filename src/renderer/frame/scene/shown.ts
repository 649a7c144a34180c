import type { ViewState } from '../../../shared/protocol/messages';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import type { BufferHandle } from '../../gpu/graph/handles';
import { Table } from '../../gpu/table';
import type { Kit } from '../kit';
import type { Groups } from './groups';

export type Choice = Pick<ViewState, 'hiddenGroups' | 'isolated'>;

/** What the user has hidden from this view. The cull reads it, so hiding changes no record. */
export class Shown {
  /** Counts up, for the frame's reading. */
  uploadedBytes = 0;
  private readonly table: Table;
  private written: (Choice & { groupCount: number }) | undefined;

  constructor(
    private readonly kit: Kit,
    private readonly groups: Groups,
  ) {
    this.table = new Table(kit.device, 'shown');
  }

  importToGraph(graph: GPUCommandGraph, { hiddenGroups, isolated }: Choice): BufferHandle {
    const { written, table } = this;
    const { names } = this.groups;
    if (
      written?.hiddenGroups !== hiddenGroups ||
      written.isolated !== isolated ||
      written.groupCount !== names.length
    ) {
      const hidden = new Set(hiddenGroups);
      const at = (member: string): number => this.kit.structs.offsetOf('Shown', member) / 4;
      const words = new Uint32Array(at('words') + names.length + isolated.length);
      words[at('groupCount')] = names.length;
      words[at('isolatedCount')] = isolated.length;
      words.set(
        names.map((name) => Number(!hidden.has(name))),
        at('words'),
      );
      words.set(Uint32Array.from(isolated).sort(), at('words') + names.length);
      this.uploadedBytes += table.write(words);
      this.written = { hiddenGroups, isolated, groupCount: names.length };
    }
    return graph.importBuffer(table.buffer);
  }

  destroy(): void {
    this.table.destroy();
  }
}
